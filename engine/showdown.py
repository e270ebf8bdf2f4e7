"""Who must show, and who wins each pot."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.cards import Cards
from engine.player import Player
from engine.pots import Pot, split
from engine.ranking import strength

_NEVER_SHOWN = -1


class Award(NamedTuple):
    pot: Pot
    shares: dict[int, int]
    """Chips by winner, starting from the button's left."""


def live_strengths(players: Sequence[Player], board: Cards) -> dict[int, int]:
    return {
        index: strength(player.cards + board) if player.cards else _NEVER_SHOWN
        for index, player in enumerate(players)
        if not player.folded
    }


def showing_order(strengths: Mapping[int, int], first: int | None) -> list[tuple[int, bool]]:
    """Each live player in turn, and whether they must show: a beaten hand is mucked."""
    order = sorted(strengths, key=lambda index: (first is not None and index < first, index))
    best = _NEVER_SHOWN
    turns = []
    for index in order:
        turns.append((index, strengths[index] >= best))
        best = max(best, strengths[index])
    return turns


def award(pot: Pot, strengths: Mapping[int, int]) -> Award:
    best = max(strengths[index] for index in pot.contenders)
    winners = [index for index in pot.contenders if strengths[index] == best]
    return Award(pot, dict(zip(winners, split(pot.amount, len(winners)), strict=True)))
