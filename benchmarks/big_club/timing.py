"""How long a real site takes over each page of the big club."""

import statistics
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

import httpx
from django.db import connection
from django.utils import timezone

from accounts.models import Member
from benchmarks.harness.people import session_cookie
from hands.models import ArchivedHand

_REQUESTS = 20


class Timing(NamedTuple):
    group: str
    path: str
    median_ms: float
    p95_ms: float


def database_bytes() -> int:
    """Everything, with indexes and free pages."""
    query = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(query[connection.vendor])
        return int(cursor.fetchone()[0])


def time_pages(url: str, owner: Member) -> Iterator[Timing]:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        client.headers["Cookie"] = session_cookie(owner)
        for group, paths in _paths(owner).items():
            for path in paths:
                taken = sorted(_milliseconds(client, path) for _ in range(_REQUESTS))
                yield Timing(group, path, statistics.median(taken), taken[-2])


def _milliseconds(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def _paths(owner: Member) -> dict[str, list[str]]:
    club, me = owner.club, owner.pk
    pages = f"/clubs/{club.slug}"
    middle = ArchivedHand.objects.get(pk=ArchivedHand.objects.count() // 2)
    top_pot = ArchivedHand.objects.filter(club=club).order_by("-pot")[0].pot
    tournament = club.tournaments.order_by("pk")[0]
    today = timezone.localdate()
    a_year = f"since={today - timedelta(days=700)}&until={today - timedelta(days=335)}"
    searches = [
        "",
        f"after={middle.pk}",
        "sort=oldest",
        "sort=biggest",
        f"sort=biggest&after={middle.pk}",
        "sort=biggest&night=on",
        f"sort=biggest&{a_year}",
        f"sort=biggest&since={today - timedelta(days=30)}",
        "sort=biggest&game=cash&showdown=no",
        f"player={me}",
        f"player={me}&sort=biggest",
        f"player={me}&least_pot={top_pot + 1}",
        f"game=tournament-{tournament.pk}&player={me}&sort=biggest",
        f"{a_year}&showdown=yes",
        "least_pot=200",
        f"least_pot={top_pot // 2}",
        f"least_pot={top_pot + 1}",
        "most_pot=1",
        "most_pot=200&showdown=yes&game=cash",
        f"least_pot={top_pot // 2}&showdown=no&game=cash",
    ]
    return {
        "hands": [f"{pages}/hands/{middle.pk}/", *(f"{pages}/hands/?{s}" for s in searches)],
    }
