"""Which of two hands is better, and what each is called.

A set of ranks is a 13-bit mask with the ace on top, so masks of equal size compare as their
cards do. A strength is three fields in one integer: category, leading ranks, kickers.
"""

from collections.abc import Iterable
from enum import IntEnum
from itertools import combinations
from typing import NamedTuple

from engine.cards import DECK, RANKS, SUITS, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


class BestHand(NamedTuple):
    category: Category
    cards: Cards
    """The five that play, most telling first."""


_RANK_BITS = 13
_CATEGORY_SHIFT = 2 * _RANK_BITS
_ACE = 1 << 12
_FIVE = 1 << 3
_WHEEL = _ACE | 0b1111
_BIT_AND_SUIT = {card: (1 << RANKS.index(card[0]), SUITS.index(card[1])) for card in DECK}


def strength(cards: Iterable[Card]) -> int:
    """Score the best hand among up to seven cards. Higher wins, and equal splits."""
    suits = [0, 0, 0, 0]
    ranks = pairs = threes = fours = 0
    for card in cards:
        bit, suit = _BIT_AND_SUIT[card]
        suits[suit] |= bit
        fours |= threes & bit
        threes |= pairs & bit
        pairs |= ranks & bit
        ranks |= bit

    # Seven cards cannot hold both a flush and a full house or four of a kind.
    for suited in suits:
        if suited.bit_count() >= 5:
            if top := _top_of_straight(suited):
                return _score(Category.ROYAL_FLUSH if top == _ACE else Category.STRAIGHT_FLUSH, top)
            return _score(Category.FLUSH, _highest(suited, 5))
    if fours:
        return _score(Category.FOUR_OF_A_KIND, fours, _highest(ranks ^ fours, 1))
    if threes and pairs.bit_count() > 1:
        three = _highest(threes, 1)
        return _score(Category.FULL_HOUSE, three, _highest(pairs ^ three, 1))
    if top := _top_of_straight(ranks):
        return _score(Category.STRAIGHT, top)
    if threes:
        return _score(Category.THREE_OF_A_KIND, threes, _highest(ranks ^ threes, 2))
    if pairs.bit_count() > 1:
        two = _highest(pairs, 2)
        return _score(Category.TWO_PAIR, two, _highest(ranks ^ two, 1))
    if pairs:
        return _score(Category.ONE_PAIR, pairs, _highest(ranks ^ pairs, 3))
    return _score(Category.HIGH_CARD, _highest(ranks, 5))


def category_of(score: int) -> Category:
    return Category(score >> _CATEGORY_SHIFT)


def best_hand(cards: Cards) -> BestHand:
    """Pick the five cards that play out of five, six or seven."""
    five = max(combinations(cards, 5), key=strength)
    score = strength(five)
    category = category_of(score)
    ace_is_low = score == _score(category, _FIVE) and category in (
        Category.STRAIGHT,
        Category.STRAIGHT_FLUSH,
    )
    order = "A" + RANKS[:-1] if ace_is_low else RANKS
    ranks = [card[0] for card in five]

    def weight(card: Card) -> tuple[int, int]:
        return ranks.count(card[0]), order.index(card[0])

    return BestHand(category, tuple(sorted(five, key=weight, reverse=True)))


def _score(category: Category, leading: int, kickers: int = 0) -> int:
    return category << _CATEGORY_SHIFT | leading << _RANK_BITS | kickers


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _top_of_straight(ranks: int) -> int:
    if tops := ranks & ranks << 1 & ranks << 2 & ranks << 3 & ranks << 4:
        return _highest(tops, 1)
    return _FIVE if ranks & _WHEEL == _WHEEL else 0
