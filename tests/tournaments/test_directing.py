import pytest
from django.core.exceptions import PermissionDenied

from accounts import logbook
from accounts.refusals import Refused
from engine.tournament.levels import Level
from tables import loading
from tables.services import playing, sweeping
from tests.helpers.games import (
    act,
    balance,
    deal,
    fresh,
    pass_time,
    people,
    play_out,
    request,
    results,
    set_stacks,
    showdown,
    started,
    to_act,
)
from tournaments.services import calls, directing, registration, starting

LEVEL_SECONDS = 900


@pytest.fixture
def players(club):
    return people(club, 4)


@pytest.fixture
def tournament(owner, players, time):
    tournament = started(owner, players, bounty=10, payout="percentages", payout_figures=[75, 25])
    time.now = tournament.stage_ends_at - LEVEL_SECONDS
    return tournament


@pytest.fixture
def table(tournament):
    return tournament.open_tables.get()


def big_blind(state):
    return state.hand.start.setup.stakes.big_blind


def test_a_new_level_applies_from_the_next_hand_even_if_its_task_is_lost(tournament, table, time):
    state = deal(time, table)
    time.now += LEVEL_SECONDS
    assert big_blind(play_out(state)) == 50
    assert big_blind(deal(time, table)) == 100


def test_an_early_or_repeated_task_changes_nothing(tournament, time):
    before = pass_time(time, tournament, LEVEL_SECONDS)
    for _ in range(3):
        starting.run_due(tournament.pk)
    assert (before.stage, fresh(tournament).version) == (1, before.version)


def test_no_hand_is_dealt_in_a_break(tournament, table, time):
    pass_time(time, tournament, 4 * LEVEL_SECONDS)
    assert deal(time, table).hand is None
    pass_time(time, tournament, 300)
    assert big_blind(deal(time, table)) == 300


def test_a_pause_lets_the_hand_finish_and_keeps_the_time_left(owner, tournament, table, time):
    state = deal(time, table)
    time.now += 100
    directing.pause(owner, tournament)
    play_out(state)
    pass_time(time, tournament, 5000)
    assert deal(time, table).hand.number == 1
    directing.resume(owner, tournament)
    assert fresh(tournament).stage_ends_at - time.now == LEVEL_SECONDS - 100
    assert big_blind(deal(time, table)) == 50


def test_a_called_break_ends_by_itself_and_costs_the_level_nothing(owner, tournament, table, time):
    directing.call_break(owner, tournament, 10)
    pass_time(time, tournament, 599)
    assert deal(time, table).hand is None
    assert pass_time(time, tournament, 1).stage_ends_at - time.now == LEVEL_SECONDS
    assert deal(time, table).hand.number == 1


def test_time_can_be_added_and_taken_but_never_skips_a_level(owner, tournament, time):
    directing.add_time(owner, tournament, 5)
    assert pass_time(time, tournament, LEVEL_SECONDS).stage == 0
    directing.add_time(owner, tournament, -120)
    tournament = fresh(tournament)
    assert (tournament.stage, tournament.stage_ends_at - time.now) == (1, LEVEL_SECONDS)


def test_skipping_ahead_stops_at_a_break_and_a_double_click_skips_once(owner, tournament):
    directing.set_level(owner, tournament, 4)
    for _ in range(2):
        directing.skip_ahead(owner, tournament, stage=3)
    assert fresh(tournament).structure[fresh(tournament).stage].is_break


def test_a_round_of_hand_for_hand_not_yet_dealt_is_one_of_the_last_three(owner, club, time):
    terms = {"table_size": 2, "payout": "percentages", "payout_figures": [50, 30, 20]}
    tournament = started(owner, people(club, 4), **terms)
    directing.call_last_hands(owner, tournament)
    for table in [*tournament.open_tables] * 3:
        assert fresh(tournament).is_running
        play_out(deal(time, table))
    assert fresh(tournament).ending == "early"


def test_a_player_who_has_left_cannot_act_and_the_sweep_folds_them(owner, tournament, table, time):
    state = deal(time, table)
    directing.remove_player(owner, tournament, to_act(state))
    state = loading.load(table.pk)
    assert playing.act(state, request(state, "raise", 500))[1].code == "not_seated"
    sweeping.sweep()
    assert loading.load(table.pk).hand.sequence == 1


def test_it_cannot_be_cancelled_after_the_last_players_have_resigned(
    owner, tournament, players, table, time
):
    deal(time, table)
    for player in players:
        registration.resign(tournament, player)
    with pytest.raises(Refused, match="Prizes have been won"):
        directing.cancel(owner, tournament)


def test_changing_level_while_paused(owner, tournament, table, time):
    directing.pause(owner, tournament)
    time.now += 50
    directing.set_level(owner, tournament, 6)
    directing.resume(owner, tournament)
    assert fresh(tournament).stage_ends_at - time.now == LEVEL_SECONDS
    assert big_blind(deal(time, table)) == 400


def test_only_levels_still_to_come_can_be_edited(owner, tournament, table, time):
    directing.edit_levels(owner, tournament, (Level(60, 111, 222, 5),), first_stage=1)
    time.now += LEVEL_SECONDS
    assert big_blind(deal(time, table)) == 222
    with pytest.raises(Refused, match="began while you were editing"):
        directing.edit_levels(owner, tournament, (Level(60, 1, 2),), first_stage=1)


def test_finishing_after_three_more_hands_places_by_stack_and_pays_by_icm(
    owner, tournament, players, table, time
):
    running = deal(time, table)
    directing.call_last_hands(owner, tournament)
    play_out(running)
    for _ in range(2):
        play_out(deal(time, table))
    set_stacks(tournament, dict(zip(players, (19_000, 12_000, 6000, 3000), strict=True)))
    assert fresh(tournament).is_running
    play_out(deal(time, table))
    assert fresh(tournament).ending == "early"
    places, prizes = zip(*results(tournament).values(), strict=True)
    assert (places, sum(prizes)) == ((1, 2, 3, 4), 400)
    assert 300 > prizes[0] > prizes[1] > prizes[2] > prizes[3] > 0


def test_cancelling_refunds_entries_voids_the_hand_and_lets_paid_bounties_stand(
    owner, tournament, players, table, time
):
    showdown(time, tournament, *players[:2])
    state = deal(time, table)
    directing.cancel(owner, tournament)
    assert [balance(player) for player in players] == [10_010, 9990, 10_000, 10_000]
    assert results(tournament) == {}
    assert playing.act(state, request(state, "fold"))[1].code == "stale_turn"


def test_once_a_prize_is_certain_it_cannot_be_cancelled(owner, tournament, players, time):
    showdown(time, tournament, *players[:3])
    with pytest.raises(Refused, match="Finish it early"):
        directing.cancel(owner, tournament)


def test_disqualified_players_take_the_lowest_places_in_turn(owner, tournament, players):
    for player in players[:3]:
        directing.remove_player(owner, tournament, player)
    assert list(results(tournament).values()) == [(4, 0), (3, 0), (2, 100), (1, 300)]


def test_heads_up_a_resignation_in_mid_hand_ends_it_when_the_hand_does(owner, club, time):
    ania, bob = players = people(club, 2)
    tournament = started(owner, players)
    state = deal(time, tournament.open_tables.get(), [ania, bob])
    if to_act(state) == bob:
        state = act(state, "call")
    state = act(state, "raise", 10_000)
    registration.resign(tournament, ania)
    play_out(state, players)  # she stays live, and wins every chip
    assert fresh(tournament).status == "finished"
    assert results(tournament) == {ania: (2, 0), bob: (1, 200)}


def test_a_call_for_the_director_stands_until_it_is_dismissed(owner, tournament, players):
    for _ in range(2):
        calls.call_director(tournament, players[0])
    assert tournament.calls.count() == 1
    calls.dismiss_call(owner, tournament, players[0])
    assert not tournament.calls.exists()


ORDERS = [
    (directing.pause, (), "Olga paused Friday Night."),
    (directing.call_break, (10,), "Olga called a break of 10 min in Friday Night."),
    (directing.add_time, (-1,), "Olga took 1 min off the clock of Friday Night."),
    (directing.skip_ahead, (0,), "Olga ended a level or break of Friday Night early."),
    (directing.set_level, (3,), "Olga moved Friday Night to level 3."),
    (directing.edit_levels, ((Level(60, 1, 2),), 1), "Olga changed the blinds of Friday Night."),
    (directing.announce_to_tables, ("100% pizza",), "Olga announced in Friday Night: 100% pizza"),
    (directing.call_last_hands, (), "Olga called the last three hands of Friday Night."),
    (directing.cancel, (), "Olga cancelled Friday Night."),
]


@pytest.mark.parametrize(("order", "arguments", "line"), ORDERS)
def test_each_order_needs_a_director_of_this_club_and_is_logged(
    owner, member, outsider, tournament, order, arguments, line
):
    for someone in (member, outsider):
        with pytest.raises(PermissionDenied):
            order(someone, tournament, *arguments)
    order(owner, tournament, *arguments)
    assert logbook.describe(owner.club.log.latest("pk")) == line
