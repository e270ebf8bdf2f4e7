"""Turning what each player put in into pots, and pots into shares."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.player import Player


class Pot(NamedTuple):
    amount: int
    contenders: tuple[int, ...]


def uncalled_bet(players: Sequence[Player]) -> tuple[int, int]:
    """Who put in the most, and how much of it nobody matched."""
    committed = [player.committed for player in players]
    second, most = sorted(committed)[-2:]
    return committed.index(most), most - second


def build_pots(players: Sequence[Player], dead_money: int, *, with_bets: bool = True) -> list[Pot]:
    """The main pot, then the side pots. Only a live player's all-in closes one.

    Without ``with_bets``, this street's bets stay in front of their players.
    """
    paid = [player.committed - (0 if with_bets else player.bet) for player in players]
    live = [index for index, player in enumerate(players) if not player.folded]
    ceilings = sorted({paid[index] for index in live})
    pots = []
    floor = 0
    for ceiling in ceilings:
        # The last pot also takes whatever folded players paid above every live one.
        limit = max(paid) if ceiling == ceilings[-1] else ceiling
        amount = sum(min(chips, limit) - floor for chips in paid if chips > floor) + dead_money
        if amount:
            pots.append(Pot(amount, tuple(index for index in live if paid[index] >= ceiling)))
        floor, dead_money = ceiling, 0
    return pots


def split(amount: int, ways: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first."""
    share, odd = divmod(amount, ways)
    return [share + (position < odd) for position in range(ways)]
