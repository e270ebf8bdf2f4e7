from datetime import UTC, datetime

import pytest
import time_machine

from accounts import tasks
from accounts.services import clubs, members, wallets
from tests.helpers.games import balance


@pytest.fixture(autouse=True)
def clock():
    """A Wednesday. Warsaw's clocks go forward on Sunday the 29th, so Monday begins at 22:00 UTC."""
    with time_machine.travel(datetime(2026, 3, 25, tzinfo=UTC), tick=False) as clock:
        yield clock


@pytest.fixture
def sweep_at(clock):
    def sweep_at(*moment):
        clock.move_to(datetime(2026, *moment, tzinfo=UTC))
        tasks.top_up_wallets()

    return sweep_at


def lose(owner, member, amount):
    wallets.take_back(owner, member, amount, "Lost", key=str(amount))


def change(owner, **settings):
    usual = {"name": "Friday Club", "time_zone": "Europe/Warsaw", "starting_chips": 10_000}
    clubs.change_settings(owner, **usual | {"tops_up_weekly": True} | settings)


def test_monday_begins_in_the_clubs_own_time_zone(sweep_at, owner, outsider):
    lose(owner, owner, 4000)
    lose(outsider, outsider, 4000)
    sweep_at(3, 29, 21, 59)
    assert (balance(owner), balance(outsider)) == (6000, 6000)
    sweep_at(3, 29, 22)
    assert (balance(owner), balance(outsider)) == (10_000, 6000)


def test_a_wallet_is_topped_up_once_a_week(sweep_at, owner):
    sweep_at(3, 30)
    lose(owner, owner, 4000)
    sweep_at(4, 5, 21)
    assert balance(owner) == 6000
    sweep_at(4, 6)
    assert balance(owner) == 10_000


def test_a_site_that_was_off_on_monday_catches_up_to_the_clubs_own_figure(sweep_at, owner):
    change(owner, starting_chips=25_000)
    sweep_at(4, 17)
    assert balance(owner) == 25_000


def test_winners_keep_their_chips_and_leavers_get_none(sweep_at, owner, member):
    wallets.grant(owner, owner, 1, "Won", key="a")
    lose(owner, member, 4000)
    members.leave_club(member)
    sweep_at(3, 30)
    assert (balance(owner), balance(member)) == (10_001, 6000)


def test_switched_off_and_on_again_it_waits_for_a_monday(sweep_at, owner):
    lose(owner, owner, 4000)
    change(owner, tops_up_weekly=False)
    sweep_at(4, 1)
    change(owner, tops_up_weekly=True)
    sweep_at(4, 2)
    assert balance(owner) == 6000
    sweep_at(4, 6)
    assert balance(owner) == 10_000
