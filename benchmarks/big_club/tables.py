"""What the big club's heavy work does to the tables that play on the same site."""

import asyncio
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from threading import Event
from unittest.mock import patch

import httpx
import uvloop
from django.urls import reverse

from accounts.models import Member
from benchmarks.big_club import paths
from benchmarks.harness.people import session_cookie
from benchmarks.harness.site import BIN, Site
from benchmarks.load import crowd, measuring
from hands.exports.streaming import MOST_AT_ONCE
from hands.services import archiving

_TABLES = 10
_SECONDS = 20
_SECONDS_BETWEEN_ACTIONS = 0.2

Chore = Callable[[Event], None]
"""Goes on until the event is set."""


def measure(owner: Member, folder: Path) -> None:
    cookies = crowd.seated(_TABLES)
    readers = [session_cookie(each) for each in owner.club.members.active()[:MOST_AT_ONCE]]
    export = reverse("export-hands", args=[owner.club.slug, "txt"])
    with closing(Site(os.environ, folder)) as site:
        downloads = [partial(_download, site.web.url + export, each) for each in readers]
        pages = [site.web.url + path for path in paths.of_stats(owner)]
        chores: dict[str, Sequence[Chore]] = {
            "nothing else": [],
            "one download": downloads[:1],
            f"{len(downloads)} downloads": downloads,
            "stats pages, back to back": [partial(_read, pages, readers[0])],
            "kareta backup": [partial(_back_up, folder)],
        }
        print(f"\n{_TABLES} tables, each acting every {_SECONDS_BETWEEN_ACTIONS} s, beside:")
        uvloop.run(_play_beside(chores, site, cookies))
    _time_the_archive()
    crowd.send_everyone_home()


async def _play_beside(
    chores: dict[str, Sequence[Chore]], site: Site, cookies: dict[int, list[str]]
) -> None:
    tables = await measuring.connect(site.web.url, cookies)
    for name, together in chores.items():
        enough = Event()
        with ThreadPoolExecutor(MOST_AT_ONCE) as threads:
            running = [asyncio.wrap_future(threads.submit(each, enough)) for each in together]
            try:
                got = await measuring.play(
                    tables, site.processes, _SECONDS, _SECONDS_BETWEEN_ACTIONS
                )
            finally:
                enough.set()
            await asyncio.gather(*running)
        print(
            f"  {name:<26} p50 {got['p50_ms']:5.1f} ms, p99 {got['p99_ms']:5.1f} ms, "
            f"{got['megabytes']:.0f} MB"
        )


def _client(cookie: str) -> httpx.Client:
    return httpx.Client(headers={"Cookie": cookie}, trust_env=False, timeout=120)


def _download(address: str, cookie: str, enough: Event) -> None:
    with _client(cookie) as client:
        while not enough.is_set():
            with client.stream("GET", address) as response:
                any(enough.is_set() for _ in response.raise_for_status().iter_raw())


def _read(addresses: list[str], cookie: str, enough: Event) -> None:
    with _client(cookie) as client:
        for address in cycle(addresses):
            client.get(address).raise_for_status()
            if enough.is_set():
                return


def _back_up(folder: Path, enough: Event) -> None:
    file = folder / "during-play.kareta"
    while not enough.is_set():
        subprocess.run([BIN / "kareta", "backup", file], check=True, stdout=subprocess.DEVNULL)
        file.unlink()


def _time_the_archive() -> None:
    """On the hands that those tables left. On SQLite no action is saved while it holds its lock."""
    locked, held = archiving.archive_locked, []

    @contextmanager
    def timed(club_id: int) -> Iterator[None]:
        began = time.perf_counter()
        with locked(club_id):
            yield
        held.append(1000 * (time.perf_counter() - began))

    with patch.object(archiving, "archive_locked", timed):
        archiving.archive_finished()
    print(f"{len(held)} archiving transactions: median {median(held):.0f} ms, most {max(held):.0f}")
