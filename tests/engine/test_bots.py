import random
from collections import Counter

import pytest

from engine.actions import Move
from engine.bots import decide, view_of_turn
from engine.dealing import run_board, start_hand
from engine.stakes import Betting, Setup
from tests.engine.playing import BLINDS, arranged, play, random_action, random_deck, random_setup

MOODS = (0, 0.25, 0.5, 0.75, 1)


def bot(hand, rng):
    return decide(view_of_turn(hand), rng.random())


def play_out(setup, rng, strategies):
    deck = random_deck(rng)
    hand = start_hand(setup, deck)
    while options := hand.options():
        hand.act(options.player, strategies[options.player](hand, rng))
        run_board(hand, deck)
    return hand


def moves(hand):
    return {decide(view_of_turn(hand), mood).move for mood in MOODS}


@pytest.mark.parametrize("betting", Betting)
def test_bots_act_legally_and_never_fold_for_free(betting):
    def careful_bot(hand, rng):
        action = bot(hand, rng)
        assert action.move is not Move.FOLD or hand.options().call
        return action

    def maniac(hand, rng):
        return random_action(rng, hand.options())

    rng = random.Random(betting)
    for _ in range(1_000):
        strategies = rng.choices([careful_bot, careful_bot, maniac], k=10)
        assert play_out(random_setup(rng, betting), rng, strategies).finished


def test_a_bot_knows_nothing_of_the_other_hands():
    assert view_of_turn(arranged("AhAd", "KhKd", "3c8d")) == view_of_turn(
        arranged("2h7d", "4h9s", "3c8d")
    )


def test_a_bot_raises_aces_and_folds_rags():
    assert moves(arranged("3c8d", "4c9d", "AhAd")) == {Move.RAISE}
    assert moves(play(arranged("7c2d", "4c9d", "AhAd"), "300")) == {Move.FOLD}


def test_a_short_stacked_bot_goes_all_in_with_a_good_hand():
    hand = arranged("3c8d", "4c9d", "AhQh", stacks=(5_000, 5_000, 800))
    assert decide(view_of_turn(hand), 0.5) == (Move.RAISE, 800)


def test_a_bot_bets_a_set_and_folds_nothing_to_a_big_bet():
    hand = play(arranged("KhKd", "7c2d"), "c c KsQd5h")
    assert moves(hand) == {Move.BET}
    assert moves(play(hand, "200")) == {Move.FOLD}


def test_a_table_of_bots_mixes_its_moves_and_sees_some_showdowns():
    rng = random.Random(1)
    hands = [play_out(Setup(BLINDS, (10_000,) * 6), rng, [bot] * 6) for _ in range(500)]
    events = Counter(event.kind for hand in hands for event in hand.log)
    assert all(events[move] > 200 for move in Move), events
    assert 0.3 < sum(bool(hand.board) for hand in hands) / len(hands) < 0.9
    assert 0.1 < sum(bool(hand.shown) for hand in hands) / len(hands) < 0.6
    assert sum(0 in hand.stacks for hand in hands) / len(hands) < 0.1


def test_bots_beat_a_player_who_calls_everything():
    def caller(hand, rng):
        return hand.options().check_or_call()

    rng = random.Random(2)
    won = 0
    for number in range(1_200):
        seat = number % 6
        strategies = [caller if index == seat else bot for index in range(6)]
        won += play_out(Setup(BLINDS, (10_000,) * 6), rng, strategies).stacks[seat] - 10_000
    assert won / 1_200 < -BLINDS.big_blind
