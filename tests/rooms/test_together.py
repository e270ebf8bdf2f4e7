"""Two directors at once, and the screens that follow them."""

from functools import partial
from threading import Barrier
from unittest.mock import patch

import pytest

from benchmarks.harness.waiting import PATIENCE_SECONDS
from rooms import changes, live
from rooms.services import clock, results
from tests.accounts.test_races import meeting, without_row_locks
from tests.helpers.racing import at_once
from tests.helpers.rooms import Desk, tap
from tournaments.floor import exits
from tournaments.models import Tournament

pytestmark = pytest.mark.usefixtures("real_db")


def together(*jobs):
    barrier = Barrier(len(jobs), timeout=PATIENCE_SECONDS)

    def when_all_are_ready(job):
        barrier.wait()
        job()

    return sorted(at_once(*(partial(when_all_are_ready, job) for job in jobs)), key=str)


def test_two_directors_record_one_bust_out_and_undo_it_once(owner, director):
    desk = Desk.opened(owner, "ABCD")
    desk.bust("D", "A")
    loser, winner = desk.entry("C").pk, [desk.entry("A").pk]
    taps = [tap(each, desk.night) for each in (owner, director)]
    assert together(*(partial(results.bust, each, loser, winner) for each in taps)) == [None, "out"]
    assert (desk.night.players_left, desk.entry("A").knockouts) == (2, 2)

    step, desks = desk.night.steps.last(), [desk, Desk(director, desk.night)]
    assert together(*(partial(each.undo, step) for each in desks)) == [None, "repeated"]
    assert (desk.night.players_left, desk.entry("A").knockouts) == (3, 1)


@pytest.mark.postgresql
def test_control_without_the_lock_one_bust_out_is_recorded_twice(owner, director):
    desk = Desk.opened(owner, "ABC")
    loser, winner = desk.entry("C").pk, [desk.entry("A").pk]
    jobs = [
        partial(results.bust, tap(each, desk.night), loser, winner) for each in (owner, director)
    ]
    # Saving the tournament would take its row's lock too.
    with without_row_locks(), patch.object(Tournament, "save"), meeting(exits, "put_out_alone"):
        assert at_once(*jobs) == [None, None]
    assert desk.night.steps.filter(kind="knocked_out").count() == 2


@pytest.mark.postgresql
def test_control_without_the_lock_one_step_is_undone_twice(owner, director):
    desk = Desk.opened(owner, "ABC")
    step = desk.bust("C", "A")
    jobs = [partial(each.undo, step) for each in (desk, Desk(director, desk.night))]
    with without_row_locks(), meeting(changes, "revert", after=True):
        assert at_once(*jobs) == [None, None]


def test_the_clocks_socket_needs_only_its_link_and_takes_no_orders(
    web, sockets, owner, time, monkeypatch
):
    desk = Desk.opened(owner, "AB")
    path = f"/ws/rooms/{desk.night.clock_token}/"
    screen = sockets.open(web, path)
    assert screen.view("room")["clock"]["ends_at"] - screen.view("time")["now"] == 900
    desk.do(clock.pause)
    assert screen.view("room", lambda room: room["clock"]["stopped_at"] == time.now)
    assert screen.request(type="resume")["code"] == "malformed"

    monkeypatch.setattr(live, "MAX_SCREENS", 1)
    assert sockets.open(web, path).close_code() == 4429
    clock.renew_link(owner, desk.night)
    assert screen.close_code() == sockets.open(web, path).close_code() == 4403
