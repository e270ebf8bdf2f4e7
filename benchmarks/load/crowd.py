"""Members and tournaments for the bots to play as and in."""

from itertools import count
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import Member
from accounts.services.clubs import found_club
from benchmarks.harness.people import make_member, make_player, session_cookie
from engine.tournament.levels import Level, Structure
from tournaments.floor.routine import on_floor
from tournaments.models import Tournament
from tournaments.models.terms import stored_levels
from tournaments.services import directing, registration, scheduling

SEATS = 9
TABLES_A_TOURNAMENT = 10
# Nobody busts and nobody times out, so every table plays the same hands throughout.
_TERMS: dict[str, Any] = {
    "start": Tournament.Start.BY_HAND,
    "starting_stack": 10**8,
    "levels": stored_levels(Structure((Level(36_000, 25, 50),))),
    "late_levels": 0,
    "turn_seconds": 300,
}
_numbers = count(1)


class Field(NamedTuple):
    host: Member
    tournament: Tournament
    cookies: dict[int, str]
    """By member."""


@transaction.atomic
def registered(players: int) -> Field:
    host = found_club(make_player(f"Host {next(_numbers)}"), "Benchmark")
    members = [make_member(host.club, f"Player {next(_numbers)}") for _ in range(players)]
    tournament = scheduling.schedule(host, name="Benchmark", table_size=SEATS, **_TERMS)
    with on_floor(tournament.pk) as floor:
        for member in members:
            registration.enter(floor, member)
    return Field(host, tournament, {member.pk: session_cookie(member) for member in members})


def seated(tables: int) -> dict[int, list[str]]:
    """The cookies of the players at each of so many full tables."""
    sizes = [min(TABLES_A_TOURNAMENT, left) for left in range(tables, 0, -TABLES_A_TOURNAMENT)]
    fields = [registered(SEATS * size) for size in sizes]
    cookies: dict[int, list[str]] = {}
    for field in fields:
        directing.start_now(field.host, field.tournament)
        for table_id, member_id in field.tournament.seats.values_list("table", "member"):
            cookies.setdefault(table_id, []).append(field.cookies[member_id])
    return cookies


def send_everyone_home() -> None:
    for tournament in Tournament.objects.filter(status=Tournament.Status.RUNNING):
        directing.cancel(tournament.created_by, tournament)
