"""Play time against a wall clock that the test moves."""

from uuid import uuid4

import pytest
import time_machine

from tables import clock
from tables.models import PlayClock
from tables.services import heartbeat
from tests.helpers.games import fresh, people, started
from tournaments.models import Tournament
from tournaments.services import starting

ONE, OTHER = uuid4(), uuid4()


@pytest.fixture
def wall(db):
    with time_machine.travel(1000, tick=False) as wall:
        heartbeat.beat(ONE, set(), first=True)
        yield wall


@pytest.fixture
def players(wall, owner, club):
    started(owner, players := people(club, 2))
    heartbeat.beat(ONE, present := {player.pk for player in players})
    return present


def test_it_follows_the_wall_while_any_process_beats(wall):
    for process in (ONE, OTHER, OTHER, OTHER, OTHER):
        wall.shift(1)
        heartbeat.beat(process, set())
    wall.shift(0.5)
    assert clock.read()[:2] == (1005.5, True)


@pytest.mark.parametrize(
    ("gap", "how"), [(3, {}), (3600, {}), (2, {"first": True}), (1, {"failing": True})]
)
def test_an_outage_is_given_back_and_ends_at_once_if_everyone_is_still_there(
    wall, players, gap, how
):
    wall.shift(gap)
    heartbeat.beat(ONE, players, **how)
    assert clock.read()[:2] == (1000, True)


def test_two_processes_that_start_together_wait_once_for_the_players_of_both(wall, players):
    wall.shift(60)
    assert clock.read()[:2] == (1000, False)
    for process in (uuid4(), uuid4()):
        heartbeat.beat(process, set(), first=True)
        wall.shift(1)
    assert PlayClock.objects.get().grace_until == 1060 + 120
    heartbeat.beat(ONE, {players.pop()})
    assert not clock.read().running
    heartbeat.beat(OTHER, players)
    assert clock.read()[:2] == (1000, True)


def test_the_worker_raises_no_blinds_while_the_heartbeat_is_late(wall, players):
    Tournament.objects.update(stage_ends_at=1001.8, due_at=1001.8)
    tournament = Tournament.objects.get()
    wall.shift(2)
    starting.run_due(tournament.pk)
    assert fresh(tournament).stage == 0
    heartbeat.beat(ONE, players)
    starting.run_due(tournament.pk)
    assert fresh(tournament).stage == 1
