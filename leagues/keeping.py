"""Figures are read far more often than they change, so pages keep them until something happens."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

from django.db.models import Count, Max
from django.utils.translation import get_language

from leagues.models import PublicName, Season
from tournaments.models import Tournament

_SEASONS_KEPT = 8
_SECONDS_KEPT = 60

T = TypeVar("T")


class Kept(Generic[T]):
    """A function of a season whose answers this process shares: leave them as they are."""

    def __init__(self, work: Callable[[Season], T]) -> None:
        self._answer = lru_cache(_SEASONS_KEPT)(lambda season, _stamp: work(season))

    def __call__(self, season: Season) -> T:
        return self._answer(season, _stamp(season))

    def forget(self) -> None:
        self._answer.cache_clear()


def _stamp(season: Season) -> Hashable:
    """Read from the database, so that a change made by another process is seen as well.

    Whatever an admin does is logged. Anything that this misses shows within the minute.
    """
    club = season.club
    finished = club.tournaments.filter(status=Tournament.Status.FINISHED, practice=False)
    names = PublicName.objects.filter(member__club=club)
    return (
        club.log.order_by("pk").values_list("pk", "created_at").last(),
        finished.count(),
        *names.aggregate(Max("pk"), Count("pk")).values(),
        # The season itself may have been read just before a change that the log already shows.
        repr([season.name, season.span, season.closed_at, season.rules()]),
        get_language(),
        time.time() // _SECONDS_KEPT,
    )
