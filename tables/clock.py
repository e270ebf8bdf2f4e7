"""Play time: seconds that pass only while players can reach the site.

Every deadline of a table or a running tournament is in play time. Web processes move it on with
their heartbeat (``services.heartbeat``), so an outage runs down nobody's clock.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from tables.models import PlayClock

BEAT_SECONDS = 1
LATE_AFTER_SECONDS = 1.5
STALE_AFTER_SECONDS = 2.5
_REREAD_AFTER_SECONDS = 1.2


class Reading(NamedTuple):
    now: float
    running: bool
    confirmed: float
    """A time up to which the site is known to have been reachable."""
    grace_seconds: float = 0


@dataclass
class SimulatedClock:
    now: float


@dataclass
class _Known:
    row: PlayClock | None = None
    read_at: float = -math.inf
    simulated: SimulatedClock | None = None


_known = _Known()


def now() -> float:
    return read().now


def real_time() -> float:
    """For play in a room, which goes on whether or not the site is up."""
    return _known.simulated.now if _known.simulated else time.time()


def read() -> Reading:
    if not _known.simulated and time.monotonic() - _known.read_at > _REREAD_AFTER_SECONDS:
        remember(PlayClock.objects.first())
    return peek()


def is_certainly_running() -> bool:
    """For a worker that is about to do something for good: no heartbeat is even late."""
    if not _known.simulated:
        remember(PlayClock.objects.first())
    reading = peek()
    return reading.running and reading.now - reading.confirmed <= LATE_AFTER_SECONDS


def peek() -> Reading:
    """Like ``read``, but never asks the database: for the event loop."""
    if simulated := _known.simulated:
        return Reading(simulated.now, True, simulated.now)
    wall, row = time.time(), _known.row
    if row is None:
        return Reading(wall, True, wall)
    if row.grace_until:
        return Reading(row.play_time, False, row.play_time, max(0, row.grace_until - wall))
    since_beat = max(0, wall - row.beat_at)
    if since_beat > STALE_AFTER_SECONDS:
        return Reading(row.play_time, False, row.play_time)
    return Reading(row.play_time + since_beat, True, row.play_time)


def remember(row: PlayClock | None) -> None:
    _known.row, _known.read_at = row, time.monotonic()


@contextmanager
def simulated(start: float = 0) -> Iterator[SimulatedClock]:
    """Time that passes only when the caller sets it."""
    _known.simulated = SimulatedClock(start)
    try:
        yield _known.simulated
    finally:
        _known.simulated = None
