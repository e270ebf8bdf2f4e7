"""Who may see which card. Everything that shows a hole card to anyone asks here."""

from collections.abc import Sequence
from typing import Protocol

from engine.cards import Cards


class Dealt(Protocol):
    """A running hand, or the history of one."""

    @property
    def hole_cards(self) -> Sequence[Cards]: ...

    @property
    def shown(self) -> Sequence[int]: ...


def visible_cards(hand: Dealt, viewer: int | None) -> dict[int, Cards]:
    """The hole cards that a player (or, with None, a spectator) may see, by owner."""
    shown = hand.shown
    return {
        player: cards
        for player, cards in enumerate(hand.hole_cards)
        if player == viewer or player in shown
    }
