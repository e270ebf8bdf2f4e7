"""How long a real site takes over the big club's API."""

import statistics
import time
from collections.abc import Iterator
from itertools import cycle

import httpx

from accounts.models import Member
from api.services import make_token
from benchmarks.big_club.timing import Timing
from hands.models import ArchivedHand
from stats.leaderboards import BOARDS

_REQUESTS = 20
_READERS = 50  # they take turns, so that none reaches the rate limit


def time_endpoints(url: str, owner: Member) -> Iterator[Timing]:
    readers = owner.club.members.active()[:_READERS]
    tokens = cycle([make_token(reader, "Benchmark") for reader in readers])
    club = f"{url}/api/v1/clubs/{owner.club.slug}/"
    with httpx.Client(base_url=club, trust_env=False, timeout=60) as client:
        for path in _paths(owner):
            taken = sorted(_milliseconds(client, path, next(tokens)) for _ in range(_REQUESTS))
            yield Timing("api", path, statistics.median(taken), taken[-2])


def _milliseconds(client: httpx.Client, path: str, token: str) -> float:
    began = time.perf_counter()
    client.get(path, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def _paths(owner: Member) -> list[str]:
    club, me = owner.club, owner.pk
    rival = club.members.exclude(pk=me)[0].pk
    tournament = club.tournaments.order_by("pk")[0].pk
    season = club.seasons.order_by("starts_on")[1].pk
    hand = ArchivedHand.objects.count() // 2
    of_player = ("stats/", f"stats/?season={season}", "results/", "profit/", "rivals/")
    of_tournament = ("", "structure/", "standings/", "results/")
    searches = ("", "ordering=-pot", f"member={me}&ordering=-pot", f"season={season}&showdown=true")
    return [
        *("members/", "members/?format=csv", "tournaments/", "cash-games/", "seasons/"),
        *(f"members/{me}/{part}" for part in (*of_player, f"rivals/{rival}/")),
        *(f"tournaments/{tournament}/{part}" for part in of_tournament),
        *(
            f"seasons/{season}/{part}"
            for part in ("standings/", "standings/?format=csv", "results/")
        ),
        *(f"leaderboards/{board}/" for board in BOARDS),
        *(f"leaderboards/vpip/?season={season}", "records/", "totals/", "statement/"),
        *(f"hands/?{search}" for search in searches),
        *(f"hands/{hand}/", f"hands/{hand}/proof/"),
    ]
