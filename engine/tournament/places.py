"""Who finishes where, and what ties do to prizes."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.pots import split


class Placing(NamedTuple):
    player: int
    place: int
    prize: int


def place(
    standings: Mapping[int, tuple[int, ...]], first_place: int, prizes: Sequence[int]
) -> list[Placing]:
    """Place players from ``first_place`` down, the highest standing first.

    Equal standings tie for the best of the places that they cover, and share those prizes.
    """
    order = sorted(sorted(standings), key=standings.__getitem__, reverse=True)
    placings: list[Placing] = []
    for _, equals in groupby(order, key=standings.__getitem__):
        tied, at = list(equals), first_place + len(placings)
        shares = split(sum(prizes[at - 1 : at - 1 + len(tied)]), len(tied))
        placings += [Placing(player, at, share) for player, share in zip(tied, shares, strict=True)]
    return placings
