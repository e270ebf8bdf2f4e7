"""What a hand is played for, and who sits where when it starts."""

from dataclasses import dataclass
from enum import StrEnum

MIN_PLAYERS = 2
MAX_PLAYERS = 10
DEFAULT_RAISE_CAP = 3


class Betting(StrEnum):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    LIMIT = "limit"


@dataclass(frozen=True, slots=True)
class Stakes:
    small_blind: int
    big_blind: int
    ante: int = 0
    big_blind_ante: bool = False
    """The big blind alone pays the ante, for the whole table."""
    betting: Betting = Betting.NO_LIMIT
    raise_cap: int = DEFAULT_RAISE_CAP
    """Raises allowed on one street of a limit game."""

    def __post_init__(self) -> None:
        if self.big_blind < 1:
            raise ValueError("the big blind must be at least 1")
        if not 0 <= self.small_blind <= self.big_blind:
            raise ValueError("the small blind must be between 0 and the big blind")
        if self.ante < 0:
            raise ValueError("the ante cannot be negative")
        if self.raise_cap < 1:
            raise ValueError("the raise cap must be at least 1")


@dataclass(frozen=True, slots=True)
class Setup:
    """A hand before any chip moves. Player 0 is left of the button, and the last one has it."""

    stakes: Stakes
    stacks: tuple[int, ...]
    dead_small_blind: bool = False
    posts: tuple[int, ...] = ()
    """Players who post a live big blind to join the game."""

    def __post_init__(self) -> None:
        check_player_count(len(self.stacks))
        if min(self.stacks) < 1:
            raise ValueError("every player needs at least one chip")
        for player in self.posts:
            if not self.big_blind_player < player < len(self.stacks) or len(self.stacks) == 2:
                raise ValueError("only a player outside the blinds can post to join")

    @property
    def small_blind_player(self) -> int | None:
        if self.dead_small_blind:
            return None
        return 1 if len(self.stacks) == 2 else 0

    @property
    def big_blind_player(self) -> int:
        return 0 if self.dead_small_blind or len(self.stacks) == 2 else 1


def check_player_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise ValueError(f"a hand needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count}")
