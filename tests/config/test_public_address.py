"""KARETA_URL alone is enough, whatever the proxy does to a request."""

import re
import runpy

import pytest
from django.test import Client
from django.urls import reverse

from accounts.addresses import reach_of
from tests.config.commands import kareta

PUBLIC = "https://poker.example"
PROXIES = {
    "keeps everything": {"Host": "poker.example", "X-Forwarded-Proto": "https"},
    "hides the scheme": {"Host": "poker.example"},
    "is behind another": {"Host": "poker.example", "X-Forwarded-Proto": "http"},
    "writes localhost": {"Host": "localhost:8000"},
    "writes a container": {"Host": "kareta_web:8000"},
    "writes an address": {"Host": "172.17.0.2:8000"},
    "moves the host": {"Host": "origin.example", "X-Forwarded-Host": "poker.example"},
}


@pytest.fixture
def public(settings, monkeypatch, tmp_path):
    monkeypatch.setenv("KARETA_URL", PUBLIC)
    monkeypatch.setenv("KARETA_DATA", str(tmp_path))
    for name, value in runpy.run_module("config.settings.site").items():
        if name.startswith(("PUBLIC_", "ALLOWED_", "CSRF_", "SESSION_", "SECURE_")):
            setattr(settings, name, value)


def visitor(owner, headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    client.force_login(owner.player, "django.contrib.auth.backends.ModelBackend")
    return client


def invite(client, club, origin):
    path = reverse("invitations", args=[club.slug])
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(path).text)[1]
    return client.post(path, {"csrfmiddlewaretoken": token}, headers={"Origin": origin})


@pytest.mark.parametrize("proxy", PROXIES)
def test_forms_links_and_cookies_are_right_behind_a_proxy_that(public, owner, club, proxy):
    client = visitor(owner, PROXIES[proxy])
    page = client.get(invite(client, club, PUBLIC).url)
    assert f">{PUBLIC}/join/" in page.text
    assert "work only on" not in page.text
    assert "max-age" in page["Strict-Transport-Security"]
    assert client.cookies["csrftoken"]["secure"]
    assert client.get("/api/v1/").json()["clubs"] == f"{PUBLIC}/api/v1/clubs/"


def test_the_host_can_still_use_localhost(public, owner, club):
    client = visitor(owner, {"Host": "localhost:8000"})
    assert invite(client, club, "http://localhost:8000").status_code == 302


@pytest.mark.parametrize("origin", ["http://poker.example", "https://old-tunnel.example"])
def test_a_form_from_another_address_is_told_the_right_one(public, owner, club, origin):
    before = club.invitations.count()
    answer = invite(visitor(owner, {"Host": "localhost:8000"}), club, origin)
    assert (answer.status_code, club.invitations.count()) == (403, before)
    assert f'href="{PUBLIC}/"' in answer.text


def test_a_tunnel_without_the_setting_is_told_of_it(owner, club):
    answer = invite(visitor(owner, {"Host": "localhost:8000"}), club, PUBLIC)
    assert (answer.status_code, "KARETA_URL" in answer.text) == (403, True)


@pytest.mark.parametrize("host", ["other.example", "[1:2]"])
def test_another_name_is_refused_with_the_fix(public, db, client, host):
    answer = client.get("/rules/", headers={"Host": host})
    assert (answer.status_code, "KARETA_URL" in answer.text) == (400, True)


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "web:8000", "10.1.2.3"])
def test_healthz_answers_from_inside(public, db, client, host):
    assert client.get("/healthz", headers={"Host": host}).json()["database"] == "ok"


@pytest.mark.parametrize(("url", "is_clean"), [(PUBLIC, True), ("http://poker.example", False)])
def test_djangos_deployment_check_is_clean_with_https(tmp_path, url, is_clean):
    result = kareta(tmp_path, "check", "--deploy", "--fail-level=WARNING", KARETA_URL=url)
    assert (result.returncode == 0) == is_clean, result.stderr


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost club.localhost 127.0.0.1 [::1] 0.0.0.0"),
        ("network", "192.168.1.20 10.0.0.7 100.64.0.1 [fd00::1] laptop laptop.local"),
        ("internet", "poker.example localhost.example"),
    ],
)
def test_how_far_a_link_reaches(reach, hosts):
    assert {reach_of(f"http://{host}:8000/") for host in hosts.split()} == {reach}
