import random

import pytest

from engine.button import Candidate, Positions, first_lineup, missed_blind, next_lineup
from tests.engine.playing import BLINDS

LAST_HAND = Positions(button=1, small_blind=3, big_blind=5)
HEADS_UP = Positions(button=1, small_blind=1, big_blind=5)


def regulars(*seats):
    return [Candidate(seat) for seat in seats]


def cash_newcomer(seat, will_post=False):
    return Candidate(seat, newcomer=True, owes_blind=True, will_post=will_post)


def test_the_first_blinds_are_left_of_the_button():
    assert first_lineup([1, 4, 7, 9], button=7) == ((7, 9, 1), (9, 1, 4, 7), False, ())


def test_heads_up_the_button_has_the_small_blind():
    assert first_lineup([2, 6], button=6) == ((6, 6, 2), (2, 6), False, ())


def test_the_button_and_the_blinds_move_on_clockwise():
    assert next_lineup(LAST_HAND, regulars(1, 3, 5, 7)) == ((3, 5, 7), (5, 7, 1, 3), False, ())


def test_the_big_blind_passes_over_an_empty_seat():
    assert next_lineup(LAST_HAND, regulars(1, 3, 5, 9)).positions.big_blind == 9


def test_the_small_blind_is_dead_if_the_last_big_blind_has_gone():
    assert next_lineup(LAST_HAND, regulars(1, 3, 7)) == ((3, 5, 7), (7, 1, 3), True, ())


def test_the_button_goes_to_the_last_small_blinds_seat_even_if_it_is_empty():
    assert next_lineup(LAST_HAND, regulars(1, 5, 7)) == ((3, 5, 7), (5, 7, 1), False, ())


@pytest.mark.parametrize(
    ("left", "big_blind", "button"), [((3, 5), 3, 5), ((1, 5), 1, 5), ((1, 3), 1, 3)]
)
def test_with_two_left_the_one_who_is_not_the_big_blind_has_the_button(left, big_blind, button):
    lineup = next_lineup(LAST_HAND, regulars(*left))
    assert lineup == ((button, button, big_blind), (big_blind, button), False, ())


@pytest.mark.parametrize(("seat", "positions"), [(3, (3, 5, 1)), (7, (1, 5, 7))])
def test_when_heads_up_grows_the_button_is_the_last_player_before_the_small_blind(seat, positions):
    lineup = next_lineup(HEADS_UP, [*regulars(1, 5), Candidate(seat, newcomer=True)])
    assert lineup.positions == positions
    assert len(lineup.seats) == 3


def test_a_newcomer_between_the_button_and_the_small_blind_waits_one_hand():
    candidates = [*regulars(1, 3, 5, 7), Candidate(4, newcomer=True)]
    lineup = next_lineup(LAST_HAND, candidates)
    assert 4 not in lineup.seats
    assert 4 in next_lineup(lineup.positions, candidates).seats


def test_a_newcomer_does_not_inherit_the_small_blind():
    lineup = next_lineup(LAST_HAND, [*regulars(1, 3, 7), Candidate(5, newcomer=True)])
    assert lineup == ((3, 5, 7), (7, 1, 3), True, ())


def test_a_tournament_newcomer_elsewhere_plays_at_once():
    lineup = next_lineup(LAST_HAND, [*regulars(1, 3, 5, 7), Candidate(9, newcomer=True)])
    assert (lineup.seats, lineup.posts) == ((5, 7, 9, 1, 3), ())


def test_a_cash_newcomer_waits_for_the_big_blind():
    candidates = [*regulars(1, 3, 5, 7), cash_newcomer(9)]
    lineup = next_lineup(LAST_HAND, candidates)
    assert 9 not in lineup.seats
    lineup = next_lineup(lineup.positions, candidates)
    assert (lineup.positions.big_blind, lineup.posts) == (9, ())


def test_a_cash_newcomer_may_post_to_play_at_once():
    lineup = next_lineup(LAST_HAND, [*regulars(1, 3, 5, 7), cash_newcomer(9, will_post=True)])
    assert lineup == ((3, 5, 7), (5, 7, 9, 1, 3), False, (9,))
    setup = lineup.setup(BLINDS, {seat: 100 * seat for seat in lineup.seats})
    assert (setup.stacks, setup.posts) == ((500, 700, 900, 100, 300), (2,))


def test_posting_does_not_buy_a_place_between_the_button_and_the_small_blind():
    lineup = next_lineup(LAST_HAND, [*regulars(1, 3, 5, 7), cash_newcomer(4, will_post=True)])
    assert 4 not in lineup.seats


@pytest.mark.parametrize(("seat", "button"), [(2, 3), (4, 4)])
def test_nobody_waits_if_fewer_than_three_would_be_dealt_in(seat, button):
    lineup = next_lineup(LAST_HAND, [*regulars(1, 5), cash_newcomer(seat)])
    assert lineup == ((button, 5, 1), (5, 1, seat), False, ())


@pytest.mark.parametrize(
    ("away", "missed"), [(7, True), (5, True), (3, False), (1, False)], ids=str
)
def test_only_a_player_whom_a_blind_passes_over_has_missed_it(away, missed):
    lineup = next_lineup(LAST_HAND, regulars(*{1, 3, 5, 7, 9} - {away}))
    assert missed_blind(away, LAST_HAND, lineup) is missed
    assert not any(missed_blind(seat, LAST_HAND, lineup) for seat in lineup.seats)


def going_round(after):
    return [(after + step) % 10 + 1 for step in range(10)]


@pytest.mark.parametrize("cash", [False, True], ids=["tournament", "cash game"])
@pytest.mark.parametrize("seats", [3, 6, 10])
def test_the_blinds_stay_fair_while_players_come_and_go(seats, cash):
    rng = random.Random(seats)
    seated = {seat: Candidate(seat) for seat in (1, 2, 3)}
    lineup = first_lineup(seated, button=1)
    waited = dict.fromkeys(seated, 0)
    for _ in range(4_000):
        for seat in range(1, seats + 1):
            if seat in seated and len(seated) > 2 and rng.random() < 0.15:
                del seated[seat]
            if seat not in seated and rng.random() < 0.1:
                seated[seat] = Candidate(seat, True, cash, cash and rng.random() < 0.5)
                waited[seat] = 0
        previous, lineup = lineup.positions, next_lineup(lineup.positions, seated.values())
        button, _, big_blind = lineup.positions

        assert big_blind == next(seat for seat in going_round(previous.big_blind) if seat in seated)
        assert big_blind != previous.big_blind
        assert list(lineup.seats) == [seat for seat in going_round(button) if seat in lineup.seats]
        assert len(lineup.seats) >= min(3, len(seated))
        setup = lineup.setup(BLINDS, dict.fromkeys(seated, 1_000))
        assert lineup.seats[setup.big_blind_player] == big_blind
        if len(lineup.seats) > 2 and not lineup.dead_small_blind:
            assert lineup.seats[0] == previous.big_blind
        assert all(seated[seat].will_post for seat in lineup.posts)

        for seat, candidate in seated.items():
            if seat in lineup.seats:
                seated[seat], waited[seat] = Candidate(seat), 0
            else:
                waited[seat] += 1
                assert candidate.newcomer
                assert waited[seat] <= (seats if cash and not candidate.will_post else 1)
