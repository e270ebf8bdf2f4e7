"""Running bots against a server for a while, and reading its CPU and memory."""

import asyncio
import time
from collections.abc import Iterable, Mapping, Sequence

import psutil

from benchmarks.harness.site import Process
from benchmarks.load.bots import TableOfBots, Tally

Figures = dict[str, float]
_CONNECTING_AT_ONCE = 100


def cpu_seconds(processes: Iterable[Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in _with_children(processes))


def megabytes(processes: Iterable[Process]) -> float:
    """Resident memory, with pages that a worker shares with its children counted once."""
    return sum(each.memory_full_info().pss for each in _with_children(processes)) / 10**6


async def connect(url: str, cookies: Mapping[int, Sequence[str]]) -> list[TableOfBots]:
    tables = {table_id: TableOfBots(url, table_id) for table_id in cookies}
    gate = asyncio.Semaphore(_CONNECTING_AT_ONCE)

    async def join(table_id: int, cookie: str) -> None:
        async with gate:
            await tables[table_id].join(cookie)

    await asyncio.gather(*(join(table, each) for table in cookies for each in cookies[table]))
    return list(tables.values())


async def play(
    tables: Sequence[TableOfBots],
    server: Sequence[Process],
    seconds: float,
    between_actions: float = 0,
    warm_up: float = 2,
) -> Figures:
    """Measures after a warm-up, and leaves the bots at rest."""
    await asyncio.gather(*(table.get_ahead() for table in tables))
    for table in tables:
        table.play(between_actions)
    await asyncio.sleep(warm_up + between_actions)
    tally = Tally()
    for table in tables:
        table.tally = tally
    began, cpu = time.perf_counter(), cpu_seconds(server)
    await asyncio.sleep(seconds)
    took, cpu = time.perf_counter() - began, cpu_seconds(server) - cpu
    latencies = sorted(tally.latencies)
    for table in tables:
        table.rest()
        table.tally = Tally()
    await asyncio.sleep(2 + between_actions)
    if tally.errors:
        raise RuntimeError(f"The bots were refused: {dict(tally.errors)}")
    return {
        "actions_a_second": len(latencies) / took,
        "hands": tally.hands,
        "cpu_ms_an_action": 1000 * cpu / len(latencies),
        "p50_ms": 1000 * latencies[len(latencies) // 2],
        "p99_ms": 1000 * latencies[len(latencies) * 99 // 100],
        "megabytes": megabytes(server),
    }


def _with_children(processes: Iterable[Process]) -> list[psutil.Process]:
    parents = [psutil.Process(process.pid) for process in processes]
    return [each for parent in parents for each in (parent, *parent.children(recursive=True))]
