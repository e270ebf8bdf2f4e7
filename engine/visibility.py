"""Who may see which card. Everything that shows a hole card to anyone asks here."""

from engine.cards import Cards
from engine.hand import Hand


def visible_cards(hand: Hand, viewer: int | None) -> dict[int, Cards]:
    """The hole cards that a player (or, with None, a spectator) may see, by owner."""
    return {
        index: player.cards
        for index, player in enumerate(hand.players)
        if index == viewer or index in hand.shown
    }
