from random import Random

import pytest

from engine import bots
from engine.cards import DECK
from engine.dealing import run_board, start_hand
from engine.history import History
from engine.stakes import Betting, Setup, Stakes


@pytest.mark.parametrize("betting", Betting)
def test_a_history_retraces_the_hand_without_the_rules(betting):
    rng = Random(1)
    for _ in range(150):
        stakes = Stakes(5, 10, rng.choice([0, 3]), rng.random() < 0.5, betting)
        stacks = tuple(rng.choice([2, 12, 60, 400]) for _ in range(rng.randint(2, 6)))
        deck = tuple(rng.sample(DECK, 52))
        hand, at_turns = start_hand(Setup(stakes, stacks), deck), {}
        while not hand.finished:
            bets = tuple(player.bet for player in hand.players)
            at_turns[len(hand.log)] = (tuple(hand.stacks), bets, hand.pot)
            view = bots.view_of_turn(hand)
            hand.act(view.options.player, bots.decide(view, rng.random()))
            run_board(hand, deck)

        history = History.of(hand)
        moments = list(history.moments())
        assert {count: moments[count - 1][1:] for count in at_turns} == at_turns
        assert (history.stacks, history.pot, moments[-1].pot) == (hand.stacks, hand.pot, 0)
        assert history.shown == hand.shown
