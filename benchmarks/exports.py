"""Export a large archive: the memory that it takes, and what it does to live tables."""

import argparse
import asyncio
import gc
import os
import random
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import uvloop
from django.urls import reverse

from benchmarks.harness.installation import DATABASES, installation
from benchmarks.harness.site import BIN, Site
from benchmarks.load import measuring
from engine.actions import FOLD
from engine.cards import DECK
from engine.dealing import run_board, start_hand
from engine.history import History
from engine.stakes import Setup, Stakes
from hands.record import Record

if TYPE_CHECKING:
    from tables.models import Table

PLAYERS = 6
LIVE_TABLES = 10
SECONDS_BETWEEN_ACTIONS = 0.2
_FIRST_ID = 10**9  # above any hand that the live tables deal
_FIRST_DEAL = datetime(2020, 1, 1, tzinfo=UTC)


def _history(rng: random.Random) -> History:
    deck = tuple(rng.sample(DECK, len(DECK)))
    hand = start_hand(Setup(Stakes(25, 50), (5_000,) * PLAYERS), deck)
    while options := hand.options():
        action = options.check_or_call()
        if options.call and rng.random() < 0.55:
            action = FOLD
        elif options.raise_range and rng.random() < 0.25:
            action = options.raise_to(options.raise_range[0])
        hand.act(options.player, action)
        run_board(hand, deck)
    return History.of(hand)


def _fill_archive(table: "Table", hands: int) -> None:
    from hands.services.archiving import archive_locked, store
    from tables.hosts import games_of

    rng = random.Random(1)
    histories = islice(cycle([_history(rng) for _ in range(1_000)]), hands)
    members = tuple(table.seats.values_list("member", flat=True)[:PLAYERS])
    seats = tuple(range(1, PLAYERS + 1))
    records = (
        Record(
            id=_FIRST_ID + number,
            table_id=table.pk,
            number=number,
            started_at=_FIRST_DEAL + timedelta(minutes=number),
            seats=seats,
            member_ids=members,
            button_seat=PLAYERS,
            timeouts=(),
            history=history,
            deck=DECK,
            secret=bytes(32),
        )
        for number, history in enumerate(histories)
    )
    while batch := list(islice(records, 1_000)):
        with archive_locked(table.club_id):
            store(table, games_of([table])[table.pk], batch)


def _command(slug: str, output: Path, *options: str) -> None:
    began, peak = time.perf_counter(), 0
    process = psutil.Popen([BIN / "kareta", "export", "--club", slug, "-o", output, *options])
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError("The export failed.")
    took, size = time.perf_counter() - began, output.stat().st_size
    print(f"  {size / 10**6:,.1f} MB in {took:.1f} s, with {peak / 10**6:.0f} MB of memory")


def _chunks(request: Request) -> Generator[bytes, None, None]:
    with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
        if not response.headers.get("Content-Disposition"):
            raise RuntimeError("The download was refused.")
        while chunk := response.read1(2**16):
            yield chunk


def _whole_download(request: Request, site: Site) -> None:
    web = psutil.Process(site.web.pid)
    began, size = time.perf_counter(), 0
    peak = before = web.memory_info().rss
    for chunk in _chunks(request):
        size, peak = size + len(chunk), max(peak, web.memory_info().rss)
    print(
        f"Downloaded {size / 10**6:,.1f} MB in {time.perf_counter() - began:.1f} s. "
        f"The site's memory went from {before / 10**6:.0f} MB to at most {peak / 10**6:.0f} MB."
    )


def _keep_downloading(request: Request, enough: Event) -> None:
    while not enough.is_set():
        with closing(_chunks(request)) as chunks:
            any(enough.is_set() for _ in chunks)


async def _latencies(
    request: Request, site: Site, cookies: dict[int, list[str]], seconds: float
) -> None:
    from hands.exports.streaming import MOST_AT_ONCE

    tables = await measuring.connect(site.web.url, cookies)
    print(f"{LIVE_TABLES} tables, each acting every {SECONDS_BETWEEN_ACTIONS} s:")
    for downloads in (0, 1, 0, MOST_AT_ONCE):
        enough = Event()
        with ThreadPoolExecutor(MOST_AT_ONCE) as threads:
            running = [threads.submit(_keep_downloading, request, enough) for _ in range(downloads)]
            try:
                played = await measuring.play(
                    tables, site.processes, seconds, SECONDS_BETWEEN_ACTIONS
                )
            finally:
                enough.set()
            await asyncio.gather(*map(asyncio.wrap_future, running))
        p50, p99 = played["p50_ms"], played["p99_ms"]
        print(f"  {downloads:>2} downloads: p50 {p50:.1f} ms, p99 {p99:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.exports", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=20, help="for each latency")
    options = parser.parse_args()
    with installation(options.database) as folder:
        from benchmarks.load import crowd
        from tables.models import Table

        cookies = crowd.seated(LIVE_TABLES)
        table = Table.objects.get(pk=min(cookies))
        slug = table.club.slug
        _fill_archive(table, options.hands)
        _command(slug, folder / "day.txt", f"--until={_FIRST_DEAL.date()}")
        for ending in ("txt", "ohh", "phhs"):
            _command(slug, folder / f"all.{ending}")
        gc.disable()  # a pause of the bots would be counted against the server
        with closing(Site(os.environ, folder)) as site:
            address = site.web.url + reverse("export-hands", args=[slug, "txt"])
            request = Request(address, headers={"Cookie": cookies[table.pk][0]})
            _whole_download(request, site)
            uvloop.run(_latencies(request, site, cookies, options.seconds))


if __name__ == "__main__":
    main()
