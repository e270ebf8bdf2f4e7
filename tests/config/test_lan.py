"""``serve --lan``, on a computer that lacks what Windows lacks."""

import re
import sys
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import segno
from rich.console import Console

from benchmarks.harness.site import WebProcess, site_environment
from benchmarks.harness.waiting import wait_until
from config import server
from config.greeting import greet
from tests.config.commands import complaint, kareta

pytestmark = pytest.mark.embedded

A_BARE_LAPTOP = """
import os, resource, signal, sys, ifaddr
ifaddr.get_adapters = lambda: [ifaddr.Adapter("en0", "Wi-Fi", [ifaddr.IP("192.168.1.20", 24, "")])]
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 4096))
sys.modules["uvloop"] = None
del os.fork, signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM
from config.cli import main
main()
"""
HALVES = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lan")
    bare = {"PYTHONTZPATH": "", "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "LC_ALL": "C"}
    program = (sys.executable, "-c", A_BARE_LAPTOP, "serve", "--lan")
    web = WebProcess(site_environment(folder, **bare), folder / "serve.log", *program)
    try:
        web.wait_until_up()
        yield web
        assert web.stop() == 0
        assert "Traceback" not in web.output
    finally:
        web.kill()


def test_it_listens_everywhere_and_prints_the_address_and_its_qr_code(served):
    address = f"http://192.168.1.20:{served.port}/"
    assert f"running at {address}\n" in served.output
    assert f"{address}setup/" in served.output
    listening = psutil.Process(served.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"0.0.0.0"}

    lines = re.findall(r"^[▀█][ ▀▄█]+$", served.output, re.MULTILINE)
    drawn = [[HALVES[each][half] for each in line] for line in lines for half in (0, 1)]
    assert drawn[:-1] == [list(row) for row in segno.make_qr(address).matrix_iter()]


def test_the_worker_runs_without_fork_or_the_systems_time_zones(served):
    wait_until(lambda: '"status": "ok"' in served.health())


@pytest.mark.skipif(sys.platform != "linux", reason="reading another process's limits needs Linux")
def test_it_may_open_more_sockets_than_a_shell_allows(served):
    assert psutil.Process(served.pid).rlimit(psutil.RLIMIT_NOFILE) == (4096, 4096)


@pytest.mark.parametrize("url", ["https://poker.example", "http://localhost:8000"])
@pytest.mark.thorough
def test_an_address_that_phones_could_not_log_in_at_is_refused(tmp_path, url):
    assert "Unset KARETA_URL" in complaint(kareta(tmp_path, "serve", "--lan", KARETA_URL=url))


@pytest.mark.parametrize(
    ("adapters", "first", "advice"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7", "to http://172.17.0.1:80"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, "10.0.0.7", "56.1:80"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.20"}, "192.168.1.20", "to http://10.0.0.7:80"),
        ({"lo": "127.0.0.1", "en0": "169.254.3.4"}, "127.0.0.1", "on no network"),
    ],
)
def test_the_likeliest_address_is_chosen(db, monkeypatch, adapters, first, advice):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    addresses = server.addresses_of(SimpleNamespace(getsockname=lambda: ("0.0.0.0", 80)))
    assert addresses[0] == f"http://{first}:80"
    with (console := Console()).capture() as printed:
        greet(console, addresses, lan=True)
    assert advice in printed.get()
