"""The time and memory of the commands that go through a whole archive."""

import os
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
from django.db import connection

from accounts.models import Member
from benchmarks.harness.servers import PostgreSQL
from benchmarks.harness.site import BIN
from hands.exports import FORMATS
from hands.models import ArchivedHand


def exports(owner: Member, folder: Path) -> None:
    print()
    dealt = ArchivedHand.objects.order_by("-pk").values_list("started_at", flat=True)
    for percent, ending in [*((1, each) for each in FORMATS), (10, "txt")]:
        since, file = dealt[dealt.count() * percent // 100].date(), folder / f"hands.{ending}"
        _run("export", "--club", owner.club.slug, f"--since={since}", "--output", file)
        print(f"  {file.stat().st_size / 10**6:,.0f} MB")


def backups(owner: Member, folder: Path) -> None:
    print()
    _run("backup", file := folder / "big-club.kareta")
    with _another_installation(folder) as environment:
        _run("restore", file, environment=environment)
    file.unlink()


@contextmanager
def _another_installation(folder: Path) -> Iterator[dict[str, str]]:
    environment = os.environ | {"KARETA_DATA": str(folder / "restored")}
    if connection.vendor == "sqlite":
        yield environment
    else:
        with closing(PostgreSQL()) as server:
            yield environment | {"DATABASE_URL": server.url()}


def _run(command: str, *arguments: str | Path, environment: Mapping[str, str] = os.environ) -> None:
    began, peak = time.perf_counter(), 0
    process = subprocess.Popen([BIN / "kareta", command, *arguments], env=environment)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"kareta {command} failed.")
    print(f"  {command}: {time.perf_counter() - began:.1f} s, {peak / 10**6:.0f} MB of memory")
