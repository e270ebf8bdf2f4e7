"""How long a real site takes over the big club's pages and endpoints."""

import statistics
import time
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import httpx
from django.db import connection

from accounts.models import Member
from api.services import make_token
from benchmarks.big_club import paths
from benchmarks.harness.people import session_cookie

_REQUESTS = 20
_API_READERS = 50  # they take turns, so that none reaches the rate limit


class Timing(NamedTuple):
    path: str
    first_ms: float
    """Before the process has kept any answer."""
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


def time_everything(url: str, owner: Member) -> Iterator[Timing]:
    cookie = cycle([{"Cookie": session_cookie(owner)}])
    readers = owner.club.members.active()[:_API_READERS]
    tokens = cycle([{"Authorization": f"Bearer {make_token(each, 'Timing')}"} for each in readers])
    groups = [(paths.of_hands, cookie), (paths.of_stats, cookie), (paths.of_the_api, tokens)]
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for paths_of, headers in groups:
            for path in paths_of(owner):
                taken = [_milliseconds(client, path, next(headers)) for _ in range(_REQUESTS)]
                yield Timing(path, taken[0], statistics.median(taken), sorted(taken)[-2])


def _milliseconds(client: httpx.Client, path: str, headers: dict[str, str]) -> float:
    began = time.perf_counter()
    client.get(path, headers=headers).raise_for_status()
    return 1000 * (time.perf_counter() - began)
