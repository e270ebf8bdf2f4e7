"""Hands for tests: arranged by name, or drawn from a seed."""

import random

from engine.actions import FOLD
from engine.cards import DECK, parse_cards
from engine.dealing import run_board, start_hand
from engine.hand import Hand
from engine.stakes import Betting, Setup, Stakes

BLINDS = Stakes(50, 100)
MOST_ACTIONS = 500


def arranged(*hole_cards, stacks=None, stakes=BLINDS, **setup):
    stacks = stacks or (10_000,) * len(hole_cards)
    return Hand(Setup(stakes, stacks, **setup), [parse_cards(cards) for cards in hole_cards])


def play(hand, script):
    """Play words in turn: ``f``, ``c`` (check or call), a street total, or board cards."""
    for word in script.split():
        options = hand.options()
        if word == "f":
            hand.act(options.player, FOLD)
        elif word == "c":
            hand.act(options.player, options.check_or_call())
        elif word.isdigit():
            hand.act(options.player, options.raise_to(int(word)))
        else:
            hand.deal_board(parse_cards(word))
    return hand


def snapshot(hand):
    return repr(vars(hand))


def random_deck(rng):
    return tuple(rng.sample(DECK, len(DECK)))


def random_setup(rng, betting):
    count = rng.randint(2, 10)
    big_blind = rng.choice([2, 5, 10, 100])
    small_blind = big_blind if rng.random() < 0.1 else big_blind // 2
    ante, big_blind_ante = rng.choice(
        [(0, False), (0, False), (max(1, big_blind // 5), False), (big_blind, True)]
    )
    raise_cap = rng.choice([1, 3, 3, 4]) if betting is Betting.LIMIT else 3
    stakes = Stakes(small_blind, big_blind, ante, big_blind_ante, betting, raise_cap)
    stacks = tuple(rng.randint(1, big_blind * rng.choice([2, 6, 15, 60])) for _ in range(count))
    dead_small_blind = count > 2 and rng.random() < 0.15
    outside_blinds = range(1 if dead_small_blind else 2, count)
    posts = tuple(player for player in outside_blinds if rng.random() < 0.05)
    return Setup(stakes, stacks, dead_small_blind, posts)


def random_action(rng, options):
    roll = rng.random()
    if roll < (0.3 if options.call else 0.02):
        return FOLD
    if roll > 0.7 and options.raise_range:
        least, most = options.raise_range
        return options.raise_to(rng.choice([least, least, most, rng.randint(least, most)]))
    return options.check_or_call()


def random_hand(seed, betting, before_action=lambda hand, action: None):
    """A finished hand among mostly short stacks."""
    rng = random.Random(f"{betting} {seed}")
    deck = random_deck(rng)
    hand = start_hand(random_setup(rng, betting), deck)
    for _ in range(MOST_ACTIONS):
        if hand.finished:
            return hand
        action = random_action(rng, hand.options())
        before_action(hand, action)
        hand.act(hand.options().player, action)
        run_board(hand, deck)
    raise AssertionError(f"{betting} hand {seed} does not end")
