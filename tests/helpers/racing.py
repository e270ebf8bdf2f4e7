from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier
from unittest.mock import patch

from django.db import connection

from accounts.refusals import Refused
from benchmarks.harness.waiting import PATIENCE_SECONDS
from tables import clock
from tournaments.floor.floor import Floor
from tournaments.models import Tournament


def at_once(*jobs):
    """Run each on a connection of its own. Returns, for each, the code it was refused with."""

    def run(job):
        try:
            job()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


@contextmanager
def meeting_at_the_lock(racers, *, locked=True):
    """Hold every racer just before the tournament's lock, inside its transaction.

    With the lock off, they meet after reading the row instead: the race that the lock prevents.
    """
    barrier, lock = Barrier(racers, timeout=PATIENCE_SECONDS), Floor.lock

    def meet(tournament_id, only=()):
        if locked:
            barrier.wait()
            return lock(tournament_id, only)
        floor = Floor(Tournament.objects.get(pk=tournament_id), clock.now())
        barrier.wait()
        return floor

    with patch.object(Floor, "lock", meet):
        yield
