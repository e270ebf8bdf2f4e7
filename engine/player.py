"""One player's part in a hand."""

from dataclasses import dataclass

from engine.cards import Cards


@dataclass(slots=True)
class Player:
    stack: int
    cards: Cards
    """Empty in a recorded hand whose cards were never shown."""
    bet: int = 0
    """Chips put in on this street."""
    committed: int = 0
    """Chips put in during the hand that others must match: all but a big blind ante."""
    folded: bool = False
    answered: int | None = None
    """The bet as it stood after the player last acted on this street."""

    @property
    def all_in(self) -> bool:
        return not self.stack and not self.folded

    def copy(self) -> "Player":
        # Spelled out, because copy.copy takes ten times as long and every action makes ten.
        return Player(self.stack, self.cards, self.bet, self.committed, self.folded, self.answered)

    def pay(self, amount: int) -> int:
        """Commit the amount, or the whole stack if that is less. Returns what was paid."""
        paid = min(amount, self.stack)
        self.stack -= paid
        self.committed += paid
        return paid
