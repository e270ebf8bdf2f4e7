"""Hands per second of our engine and of PokerKit, under the same random six-handed policy.

Both sides shuffle, deal, ask what is legal, act, show down and pay out. They take turns in short
rounds and are timed in CPU seconds, so that a busy machine slows both alike.
"""

import argparse
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version

from pokerkit import Automation, NoLimitTexasHoldem

from engine.actions import FOLD
from engine.cards import DECK
from engine.dealing import run_board, start_hand
from engine.stakes import Setup, Stakes

SMALL_BLIND, BIG_BLIND = 50, 100
STACKS = (10_000,) * 6
FOLD_BELOW, RAISE_ABOVE = 0.4, 0.8
"""The policy rolls once a turn: it folds to a bet, makes the least raise, or checks or calls."""
HANDS_PER_ROUND = 50

_STAKES = Stakes(SMALL_BLIND, BIG_BLIND)
_POKERKIT = NoLimitTexasHoldem(tuple(Automation), True, 0, (SMALL_BLIND, BIG_BLIND), BIG_BLIND)


def play_kareta(policy: random.Random) -> int:
    """Play one hand, and return how many actions it took."""
    deck = list(DECK)
    random.shuffle(deck)
    cards = tuple(deck)
    hand = start_hand(Setup(_STAKES, STACKS), cards)
    actions = 0
    while options := hand.options():
        roll = policy.random()
        if roll < FOLD_BELOW and options.call:
            action = FOLD
        elif roll > RAISE_ABOVE and options.raise_range:
            action = options.raise_to(options.raise_range[0])
        else:
            action = options.check_or_call()
        hand.act(options.player, action)
        run_board(hand, cards)
        actions += 1
    return actions


def play_pokerkit(policy: random.Random) -> int:
    state = _POKERKIT(STACKS, len(STACKS))  # Shuffles with the same random.shuffle.
    actions = 0
    while state.status:
        roll = policy.random()
        if roll < FOLD_BELOW and state.checking_or_calling_amount:
            state.fold()
        elif roll > RAISE_ABOVE and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
        actions += 1
    return actions


@dataclass
class Contestant:
    play: Callable[[random.Random], int]
    policy: random.Random
    hands: int = 0
    actions: int = 0
    cpu_seconds: float = 0

    def run(self, hands: int) -> None:
        started = time.process_time()
        self.actions += sum(self.play(self.policy) for _ in range(hands))
        self.cpu_seconds += time.process_time() - started
        self.hands += hands


def measure(hands: int, seed: int) -> dict[str, float]:
    ours = Contestant(play_kareta, random.Random(seed))
    theirs = Contestant(play_pokerkit, random.Random(seed))
    while left := hands - ours.hands:
        for contestant in (ours, theirs):
            contestant.run(min(left, HANDS_PER_ROUND))
    return {
        "hands": hands,
        "kareta_actions": ours.actions,
        "pokerkit_actions": theirs.actions,
        "kareta_hands_per_second": round(hands / ours.cpu_seconds),
        "pokerkit_hands_per_second": round(hands / theirs.cpu_seconds),
        "ratio": round(theirs.cpu_seconds / ours.cpu_seconds, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=3000, help="for each engine (default: 3000)")
    parser.add_argument("--seed", type=int, default=1, help="of the policy (default: 1)")
    parser.add_argument("--json", action="store_true", help="print the figures as one object")
    arguments = parser.parse_args()
    if arguments.hands < HANDS_PER_ROUND:
        parser.error(f"--hands must be at least {HANDS_PER_ROUND}")
    figures = measure(arguments.hands, arguments.seed)
    if arguments.json:
        print(json.dumps(figures))
        return
    for key, name in (("kareta", "Kareta"), ("pokerkit", f"PokerKit {version('pokerkit')}")):
        speed, actions = figures[f"{key}_hands_per_second"], figures[f"{key}_actions"]
        print(f"{name:<16}{speed:>7,} hands/s  ({arguments.hands:,} hands, {actions:,} actions)")
    print(f"Kareta is {figures['ratio']} times as fast.")


if __name__ == "__main__":
    main()
