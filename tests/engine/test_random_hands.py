"""Seeded hands full of short stacks, in every structure."""

from collections import Counter

import pytest
from pokerkit import HandHistory

from engine.phh.reading import read_hands
from engine.phh.replaying import replay
from engine.phh.writing import format_hand
from engine.stakes import Betting
from tests.engine.playing import random_hand
from tests.engine.second_opinion import RulesDiffer, SecondOpinion

pytestmark = [
    pytest.mark.parametrize("betting", Betting),
    pytest.mark.filterwarnings("ignore:There is no reason for this player to fold"),
]


def test_hands_end_and_conserve_chips(betting):
    def check_midway(hand, action):
        assert sum(hand.stacks) + hand.pot == sum(hand.setup.stacks)
        bets = sum(player.bet for player in hand.players)
        assert sum(pot.amount for pot in hand.pots()) + bets == hand.pot

    for seed in range(2_000):
        hand = random_hand(seed, betting, check_midway)
        assert sum(hand.stacks) == sum(hand.setup.stacks), seed
        assert min(hand.stacks) >= 0, seed


def test_nobody_wins_more_from_a_rival_than_they_staked(betting):
    for seed in range(1_000):
        hand = random_hand(seed, betting)
        stakes = hand.setup.stakes
        dead_money = stakes.ante if stakes.big_blind_ante else 0
        for before, player in zip(hand.setup.stacks, hand.players, strict=True):
            most = sum(min(before, stack) for stack in hand.setup.stacks) + dead_money
            assert player.stack <= (before if player.folded else most), seed


def test_a_written_hand_replays_to_the_same_log(betting):
    for seed in range(500):
        hand = random_hand(seed, betting)
        again = replay(read_hands(format_hand(hand, "1"))["1"]).hand
        assert (again.setup, again.log, again.board) == (hand.setup, hand.log, hand.board), seed


@pytest.mark.thorough(but="limit")
def test_pokerkit_agrees_action_by_action_outside_the_known_differences(betting):
    endings = Counter()
    for seed in range(500):
        opinion = SecondOpinion()
        try:
            opinion.check_result(random_hand(seed, betting, opinion.before_action))
            endings["agreed"] += 1
        except RulesDiffer as difference:
            endings[str(difference)] += 1
    assert endings["agreed"] > 0.65 * endings.total(), endings


@pytest.mark.thorough(but="no-limit")
def test_pokerkit_replays_what_we_write(betting):
    replayed = 0
    for seed in range(100):
        opinion = SecondOpinion()
        try:
            hand = random_hand(seed, betting, opinion.before_action)
            opinion.check_result(hand)
        except RulesDiffer:
            continue
        if hand.setup.stakes.raise_cap > 3:
            continue  # PokerKit's reader does not know _raise_cap.
        [history] = HandHistory.loads_all(format_hand(hand, "1"))
        *_, state = history
        assert (state.status, state.stacks) == (False, hand.stacks), seed
        replayed += 1
    assert replayed > 40
