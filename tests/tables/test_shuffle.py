"""Whether every card is as likely as any other to lie anywhere, and next to anything."""

from collections import Counter
from itertools import pairwise, permutations
from random import SystemRandom

import pytest

from engine.cards import DECK
from tables import chance

DECKS = 10_000
# In standard deviations. A fair shuffle exceeds it for a few seeds in a million.
LIMIT = 5


def excess(counts, cells, degrees):
    """How far Pearson's chi-squared lies above its mean."""
    expected = counts.total() / cells
    missing = (cells - len(counts)) * expected
    statistic = missing + sum((count - expected) ** 2 / expected for count in counts.values())
    return (statistic - degrees) / (2 * degrees) ** 0.5


def bias_of(shuffle):
    with chance.seeded(1):
        decks = [shuffle() for _ in range(DECKS)]
    assert all(sorted(deck) == sorted(DECK) for deck in decks)
    places = Counter(placed for deck in decks for placed in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    return max(excess(places, 52 * 52, 52 * 51), excess(neighbours, 52 * 51, 51 * 51))


def swapping_with_any_card():
    """The classic mistake: 52 to the power of 52 outcomes cannot fall evenly on 52! decks."""
    deck = list(DECK)
    for place in range(52):
        other = chance.source().randrange(52)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def only_cutting():
    """Every card is equally likely in every place, and always beside the same one."""
    cut = chance.source().randrange(52)
    return DECK[cut:] + DECK[:cut]


def test_every_order_of_the_cards_has_exactly_one_number():
    orders = [chance.nth_order(DECK[:6], number) for number in range(720)]
    assert sorted(orders) == sorted(permutations(DECK[:6]))


def test_the_shuffle_favours_no_place_and_no_neighbour():
    assert bias_of(chance.shuffled_deck) < LIMIT


@pytest.mark.parametrize("biased", [swapping_with_any_card, only_cutting])
def test_a_biased_shuffle_fails_the_same_test(biased):
    assert bias_of(biased) > LIMIT


def test_live_play_shuffles_with_the_operating_systems_randomness():
    assert type(chance.source()) is SystemRandom
