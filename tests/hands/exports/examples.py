"""Hands as an exporter gets them, made without a database."""

import random
from datetime import UTC, datetime

from engine.history import History
from engine.stakes import Betting
from engine.tournament.levels import Level
from hands.seen import SeenHand
from tables.hosts import Game
from tables.models import Table
from tests.engine.playing import random_hand

START = datetime(2026, 7, 4, 2, 5, 9, tzinfo=UTC)
CASH = Game("cash", 3, "Kitchen", "/")
LEVELS = (Level(600, 25, 50), Level(300), Level(600, 50, 100), Level(600, 50, 100, 100, True))
TOURNAMENT = Game("tournament", 12, "Friday", "/", True, None, 100, 0, 10_000, START, LEVELS)
PLAIN = ("Ala", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe")
AWKWARD = (
    *("a: folds", "Bob: bets 5", "Bob", "Bob", "bob", "Bob~102", "folds", ":", "7", "{name}"),
    *('"Ace"', "O'Neil", "back\\slash", "🂡😀", "Żółć", "[As Kd]", "x (9 in chips)", "(button)"),
    *("Seat 1", "x Seat 2", "Seat 3: Bob", "Dealt to Bob", "Board", "Total pot 9", "Table 'x'"),
    *("PokerStars", "Hand #1", "*** FLOP ***", "x collected 9", "Bob and is all-in", "Uncalled"),
    *("Hold'em No Limit", "two\n\n\nlines", "a\u2028b", "#1 is the button", "Bob is sitting out"),
)


def seen(hand, viewer=None, **changes):
    count = len(hand.setup.stacks)
    fields = {
        "id": 41,
        "game": CASH,
        "table": Table(pk=8, number=2, size=10),
        "number": 5,
        "started_at": START,
        "seats": tuple(range(1, count + 1)),
        "member_ids": tuple(range(101, 101 + count)),
        "nicknames": PLAIN[:count],
        "button_seat": count,
        "timeouts": (),
        "history": History.of(hand).seen_by(viewer),
        "viewer": viewer,
    }
    return SeenHand(**fields | changes)


def dressed(hand, seed):
    """The hand under awkward names, in any seats and eyes, with some cards shown by choice."""
    rng, players = random.Random(seed), range(len(hand.players))
    for player in players:
        if hand.may_show(player) and rng.random() < 0.3:
            hand.show(player)
    seats, first = sorted(rng.sample(range(1, 11), len(players))), rng.choice(players)
    seats = (*seats[first:], *seats[:first])
    behind = seats[-1] % 10 + 1
    dead_button = len(seats) > 2 and behind not in seats and rng.random() < 0.2
    return seen(
        hand,
        rng.choice([None, *players]),
        id=seed + 1,
        game=rng.choice([TOURNAMENT, CASH._replace(name=rng.choice(AWKWARD))]),
        seats=seats,
        button_seat=behind if dead_button else seats[-1],
        nicknames=tuple(rng.sample(AWKWARD, len(players))),
    )


def random_hands(count):
    """Pairs of a hand and what someone saw of it, in every structure."""
    for betting in Betting:
        for seed in range(count):
            hand = random_hand(seed, betting)
            yield hand, dressed(hand, seed)
