from functools import partial
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from accounts import audit
from accounts.refusals import Refused
from accounts.services import members
from cash import live
from cash.services import running, sitting, sweeping
from cash.sheet import session_sheet
from tables.models import Seat, WebProcess
from tables.services import attendance
from tests.helpers.games import act, balance, deal, people, play_out, to_act
from tests.helpers.racing import at_once


def test_a_buy_in_comes_from_the_wallet_once_and_within_the_limits(game, member):
    for chips in (79, 401):
        with pytest.raises(Refused, match="80 to 400"):
            sitting.sit_down(game, member, 1, chips)
    for number in (1, 2):
        sitting.sit_down(game, member, number, 400)
    assert (balance(member), game.seats.get().number) == (9600, 1)


def test_a_taken_seat_and_another_clubs_member_are_refused(game, players, member, outsider):
    for number in (1, 5):
        with pytest.raises(Refused, match="taken"):
            sitting.sit_down(game, member, number, 200)
    with pytest.raises(PermissionDenied):
        sitting.sit_down(game, outsider, 4, 200)


def test_chips_bought_in_mid_hand_do_not_play_until_it_ends(game, players, time):
    ania, bob, _ = players
    state = deal(time, game.table, [ania, bob])
    for _ in range(2):
        sitting.top_up(game, bob, 150, key="once")
    with pytest.raises(Refused, match="1 to 50"):
        sitting.top_up(game, bob, 51, key="more")
    play_out(state, [ania, bob])
    assert (game.seats.get(member=bob).stack, balance(bob)) == (150, 9650)


@pytest.mark.parametrize(
    ("winner", "chips", "stack", "kept"),
    [(True, 200, 400, 0), (False, 79, 0, 0), (False, 80, 80, 80)],
    ids=["won past the most", "lost all, under the least", "lost all, the least"],
)
def test_chips_bought_in_mid_hand_go_back_if_the_stack_ends_out_of_range(
    game, players, time, winner, chips, stack, kept
):
    ania, bob, cela = players
    sitting.leave(game, cela)
    state, buyer = deal(time, game.table, [ania, bob]), ania if winner else bob
    sitting.top_up(game, buyer, chips, key="k")
    play_out(state, [ania, bob])
    seat = game.seats.get(member=buyer)
    assert (seat.stack, seat.pending_chips, balance(buyer)) == (stack, 0, 9800 - kept)
    assert game.tabs.get(member=buyer).bought == 200 + kept
    assert (seat.absent_since is None) == bool(stack)


def test_a_small_win_leaves_room_for_part_of_a_top_up(game, players, time):
    state = deal(time, game.table)
    big_blind = state.seats[state.hand.start.seats[1].number].member
    sitting.top_up(game, big_blind, 200, key="k")
    state = act(act(state, "fold"), "fold")
    assert (state.seat_of(big_blind.pk).stack, balance(big_blind)) == (400, 9601)


def test_a_player_who_leaves_in_mid_hand_folds_and_is_paid_the_rest(game, players, time):
    state = deal(time, game.table)
    leaver = to_act(state)
    state = act(state, "raise", 20)
    sitting.leave(game, leaver)
    assert balance(leaver) == 9800
    play_out(state, [each for each in players if each != leaver][:1])
    assert (balance(leaver), game.seats.count()) == (9980, 2)


def test_a_player_who_leaves_while_all_in_still_wins_the_pot(game, players, time):
    state = deal(time, game.table, players)
    state = act(act(state, "raise", 200), "call")
    last = to_act(state)
    winner = next(each for each in players if each != last)
    sitting.leave(game, winner)
    act(state, "fold")
    assert balance(winner) == 10_202


def test_an_idle_seat_is_cashed_out_after_fifteen_minutes(game, players, time):
    attendance.set_absent(game.table, players[0].pk, True)
    for seconds, seated in ((899, 3), (1, 2)):
        time.now += seconds
        sweeping.sweep()
        assert game.seats.count() == seated
    assert balance(players[0]) == 10_000


def test_a_broke_player_must_buy_in_afresh_or_loses_the_seat_in_time(game, players, time):
    ania, bob, cela = players
    play_out(deal(time, game.table, players), players)
    with pytest.raises(Refused, match="80 to 400"):
        sitting.top_up(game, bob, 10, key="small")
    sitting.top_up(game, bob, 80, key="enough")
    time.now += 900
    sweeping.sweep()
    assert [seat.member for seat in game.seats] == [ania, bob]
    assert {line.member: line.net for line in session_sheet(game)} == {
        ania: 400,
        bob: -200,
        cela: -200,
    }


def test_a_lone_player_is_idle_only_from_when_they_disconnect(game, member, time):
    sitting.sit_down(game, member, 1, 200)
    deal(time, game.table)
    web = WebProcess.objects.create(pk=uuid4(), beat_at=0)
    for present, seconds, seated in (([member.pk], 2000, 1), ([], 10, 1), ([], 899, 1), ([], 1, 0)):
        web.present = present
        web.save()
        time.now += seconds
        sweeping.sweep()
        assert game.seats.count() == seated
    assert balance(member) == 10_000


def test_buying_chips_while_sitting_out_restarts_the_idle_clock(game, players, time):
    attendance.set_absent(game.table, players[0].pk, True)
    time.now += 890
    sitting.top_up(game, players[0], 10, key="k")
    time.now += 20
    sweeping.sweep()
    assert game.seats.count() == 3


def test_a_removed_member_is_cashed_out(owner, game, players):
    members.remove_member(owner, players[0])
    sweeping.sweep()
    assert (game.seats.count(), balance(players[0])) == (2, 10_000)


def test_a_free_seat_is_kept_for_each_on_the_waiting_list_in_turn(game, players, club, time):
    fourth, first, second, passer_by = people(club, 4)
    sitting.sit_down(game, fourth, 4, 200)
    for waiter in (first, second, first):
        sitting.join_waiting_list(game, waiter)
    sitting.leave(game, fourth)
    assert [sitting.free_seats(game, each) for each in (first, second, passer_by)] == [[4], [], []]
    time.now += 120
    sweeping.sweep()
    sitting.sit_down(game, second, 4, 200)
    assert not game.waiters.exists()


def test_the_last_three_hands_end_the_night_and_pay_everyone(owner, game, players, time):
    running.call_last_hands(game, owner)
    for _ in range(3):
        assert game.seats.count() == 3
        play_out(deal(time, game.table), players[:1])
    assert (game.table.status, sum(map(balance, players))) == ("closed", 30_000)
    assert {line.member: line.net for line in session_sheet(game)} == {
        each: balance(each) - 10_000 for each in players
    }


def test_last_hands_called_in_mid_hand_count_down_from_three(owner, game, players, time):
    state = deal(time, game.table)
    running.call_last_hands(game, owner)
    shown = [live._describe(game.pk)["hands_left"]]
    play_out(state, players[:1])
    while game.table.status != "closed":
        state = deal(time, game.table)
        shown.append(live._describe(game.pk)["hands_left"])
        play_out(state, players[:1])
    assert shown == [3, 3, 2, 1]


def test_closing_lets_the_running_hand_finish(owner, game, players, member, time):
    state = deal(time, game.table)
    with pytest.raises(PermissionDenied):
        running.close_game(game, member)
    running.close_game(game, owner)
    play_out(state)
    assert sorted(map(balance, players)) == [9999, 10_000, 10_001]
    with pytest.raises(Refused, match="closed"):
        sitting.sit_down(game, member, 1, 200)


def test_last_hands_that_cannot_be_dealt_close_the_table(owner, game, players, time):
    running.call_last_hands(game, owner)
    for player in players[:2]:
        attendance.set_absent(game.table, player.pk, True)
    deal(time, game.table)
    for seconds, status in ((59, "waiting"), (1, "closed")):
        time.now += seconds
        sweeping.sweep()
        assert game.table.status == status


def test_members_open_tables_only_if_the_club_allows_it(member):
    with pytest.raises(PermissionDenied):
        running.open_game(member, name="Mine")
    member.club.members_open_tables = True
    running.close_game(running.open_game(member, name="Mine"), member)
    assert member.club.log.latest("pk").kind == "closed_cash_game"


def test_the_audit_finds_a_stack_that_is_off(game, players):
    Seat.objects.filter(number=1).update(stack=201)
    assert "the seats hold 601, but the table's account holds 600" in audit.find_problems()[0]
    Seat.objects.update(stack=200)


@pytest.mark.postgresql
def test_two_members_for_one_seat(game, club):
    racers = people(club, 2)
    answers = at_once(*(partial(sitting.sit_down, game, each, 1, 200) for each in racers))
    assert (set(answers), sorted(map(balance, racers))) == ({None, "seat_taken"}, [9800, 10_000])


@pytest.mark.postgresql
def test_leaving_and_topping_up_as_the_hand_ends(game, players, time):
    state = act(deal(time, game.table), "fold")
    small_blind, big_blind = (
        state.seats[seat.number].member for seat in state.hand.start.seats[:2]
    )
    at_once(
        partial(act, state, "fold"),
        partial(sitting.leave, game, big_blind),
        partial(sitting.top_up, game, small_blind, 50, key="k"),
    )
    assert (balance(big_blind), game.seats.get(member=small_blind).stack) == (10_001, 249)
