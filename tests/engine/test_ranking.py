import random
from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from engine.cards import DECK, parse_cards
from engine.ranking import Category, best_hand, category_of, strength


@pytest.mark.thorough
def test_all_five_card_hands_give_the_known_counts():
    scores = Counter(map(strength, combinations(DECK, 5)))
    hands = Counter()
    for score, count in scores.items():
        hands[category_of(score)] += count
    assert hands == {
        Category.ROYAL_FLUSH: 4,
        Category.STRAIGHT_FLUSH: 36,
        Category.FOUR_OF_A_KIND: 624,
        Category.FULL_HOUSE: 3_744,
        Category.FLUSH: 5_108,
        Category.STRAIGHT: 10_200,
        Category.THREE_OF_A_KIND: 54_912,
        Category.TWO_PAIR: 123_552,
        Category.ONE_PAIR: 1_098_240,
        Category.HIGH_CARD: 1_302_540,
    }
    assert len(scores) == 7_462


def test_seven_card_hands_order_as_phevaluator_does():
    rng = random.Random(1)
    # The thinner decks make quads, full houses and straight flushes common.
    decks = [DECK, DECK, DECK[:16] + DECK[-4:], DECK[-20:], DECK[::2]]
    hands = (rng.sample(deck, 7) for deck in decks for _ in range(30_000))
    pairs = sorted({(strength(cards), evaluate_cards(*cards)) for cards in hands})
    ours, theirs = zip(*pairs, strict=True)
    assert len(set(ours)) == len(set(theirs)) == len(pairs) > 4_000
    assert list(theirs) == sorted(theirs, reverse=True)


@pytest.mark.parametrize(
    ("cards", "category", "five"),
    [
        ("9hThJhQhKhAh2c", Category.ROYAL_FLUSH, "AhKhQhJhTh"),
        ("Ah2h3h4h5h6cKh", Category.STRAIGHT_FLUSH, "5h4h3h2hAh"),
        ("9c9d9h9sKcKdAs", Category.FOUR_OF_A_KIND, "9c9d9h9sAs"),
        ("2c2d2hKcKdQcQd", Category.FULL_HOUSE, "2c2d2hKcKd"),
        ("2h5h9hJhKh3hAs", Category.FLUSH, "KhJh9h5h3h"),
        ("Ac2d3h4s5cKdKh", Category.STRAIGHT, "5c4s3h2dAc"),
        ("Ac2d3h4s5c6dKh", Category.STRAIGHT, "6d5c4s3h2d"),
        ("5c5d5h2sAc9dJh", Category.THREE_OF_A_KIND, "5c5d5hAcJh"),
        ("3c3d8c8dKcKd4s", Category.TWO_PAIR, "KcKd8c8d4s"),
        ("5c5dAh9s2c3d", Category.ONE_PAIR, "5c5dAh9s3d"),
        ("2c7d9hJsAc", Category.HIGH_CARD, "AcJs9h7d2c"),
    ],
)
def test_best_hand_names_the_five_that_play_most_telling_first(cards, category, five):
    assert best_hand(parse_cards(cards)) == (category, parse_cards(five))


def test_the_best_five_are_as_strong_as_all_seven():
    rng = random.Random(2)
    for _ in range(2_000):
        cards = tuple(rng.sample(DECK, 7))
        assert strength(best_hand(cards).cards) == strength(cards), cards
