"""Moving play time on, and holding it still after an outage until the players are back."""

import time
from collections.abc import Set
from uuid import UUID

from django.db import transaction

from tables import clock
from tables.models import PlayClock, Seat, WebProcess
from tables.services import attendance

GRACE_SECONDS = 120
_WORKER_SILENCE_SECONDS = 20


def beat(
    process_id: UUID, present: Set[int], *, first: bool = False, failing: bool = False
) -> set[int]:
    """Say that this web process is serving, and which members have a table open through it.

    ``failing`` says that it could not save something since its last beat, which is an outage too.
    Returns the members who have a table open through any process.
    """
    with transaction.atomic():
        row, _ = PlayClock.objects.select_for_update().get_or_create(
            pk=1, defaults={"beat_at": time.time(), "play_time": time.time()}
        )
        wall = time.time()
        gap = max(0, wall - row.beat_at)
        # So is a quick restart: had another process been serving, it would have beaten.
        if failing or gap > (clock.LATE_AFTER_SECONDS if first else clock.STALE_AFTER_SECONDS):
            row.awaited = sorted({*row.awaited, *present_anywhere()})
            row.grace_until = wall + GRACE_SECONDS
            WebProcess.objects.all().delete()
        elif not row.grace_until:
            row.play_time += gap
        row.beat_at = wall
        if first:  # a worker that starts with the site gets its time to do so
            row.swept_at = wall

        values = {"beat_at": wall, "present": sorted(present)}
        if not WebProcess.objects.filter(pk=process_id).update(**values):
            WebProcess.objects.create(pk=process_id, **values)
        WebProcess.objects.filter(beat_at__lt=wall - clock.STALE_AFTER_SECONDS).delete()
        anywhere = present_anywhere()
        if row.grace_until:
            row.awaited = _still_playing(set(row.awaited) - anywhere)
            if not row.awaited or wall >= row.grace_until:
                row.awaited, row.grace_until = [], None
        row.save()
    clock.remember(row)
    if present:
        attendance.note_arrivals(present)
    return anywhere


def note_sweep() -> None:
    PlayClock.objects.update(swept_at=time.time())


def worker_is_silent() -> bool:
    """Whether beat, the broker and a worker have lately failed to get a sweep done."""
    return PlayClock.objects.filter(swept_at__lt=time.time() - _WORKER_SILENCE_SECONDS).exists()


def present_anywhere() -> set[int]:
    lists = WebProcess.objects.values_list("present", flat=True)
    return {member_id for present in lists for member_id in present}


def _still_playing(member_ids: Set[int]) -> list[int]:
    seats = Seat.objects.filter(member_id__in=member_ids, absent=False)
    return sorted(set(seats.values_list("member_id", flat=True)))
