"""What a player can do on their turn."""

from enum import StrEnum
from typing import NamedTuple


class Move(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class Action(NamedTuple):
    move: Move
    amount: int = 0
    """For a bet or a raise, the player's total on this street."""


FOLD = Action(Move.FOLD)
CHECK = Action(Move.CHECK)
CALL = Action(Move.CALL)


class Options(NamedTuple):
    """Everything that is legal now. The buttons, the bots and the server all ask this."""

    player: int
    call: int
    """The chips that a call adds; 0 when a check is free."""
    raise_range: tuple[int, int] | None
    """The least and the most street total, or None if the player may not bet or raise."""
    raise_move: Move
    """Whether putting in more is called a bet or a raise."""

    @property
    def moves(self) -> tuple[Move, ...]:
        passive = (Move.FOLD, Move.CALL if self.call else Move.CHECK)
        return (*passive, self.raise_move) if self.raise_range else passive

    def check_or_call(self) -> Action:
        return CALL if self.call else CHECK

    def check_or_fold(self) -> Action:
        """What a player who runs out of time does."""
        return FOLD if self.call else CHECK

    def raise_to(self, amount: int) -> Action:
        return Action(self.raise_move, amount)

    def __str__(self) -> str:
        moves = ["fold", f"call {self.call}" if self.call else "check"]
        if self.raise_range:
            least, most = self.raise_range
            verb = "bet" if self.raise_move is Move.BET else "raise to"
            moves.append(f"{verb} {least}" if least == most else f"{verb} {least}-{most}")
        return f"{', '.join(moves[:-1])} or {moves[-1]}"
