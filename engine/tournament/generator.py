"""Blinds that fit the evening."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt

from engine.tournament.chips import keep_to_chips
from engine.tournament.forecast import Field, forecast
from engine.tournament.levels import Structure, round_big_blind
from engine.tournament.presets import halved_blinds, with_hourly_breaks

# Each in order of preference: deep stacks first, and the usual rise from level to level.
_STARTING_DEPTHS = (200, 100, 50, 25)
_GROWTHS = (1.4, 1.3, 1.5, 1.6)
_LEVEL_MINUTES = (3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 22, 25, 30, 35, 40, 50, 60)
_CLOSE_ENOUGH = 0.04
_BIG_BLINDS_IN_PLAY_AT_THE_LAST_LEVEL = 15


def structure_to_finish_in(seconds: float, field: Field, chips: Sequence[int] = ()) -> Structure:
    """The nearest that there is: its forecast tells whether the time can be met."""
    # The forecast is an average, and small fields stray furthest from it. Aiming short of the
    # limit brings most nights in before it.
    aim = 0.95 - 0.45 / sqrt(field.players)
    misses: dict[Structure, float] = {}
    for depth, growth in product(_STARTING_DEPTHS, _GROWTHS):
        big_blinds = list(_big_blinds(field, depth, growth))
        for minutes in _LEVEL_MINUTES:
            structure = with_hourly_breaks(halved_blinds(60 * minutes, big_blinds))
            structure = keep_to_chips(structure, chips)
            miss = forecast(structure, field)[-1].seconds / seconds - aim
            misses[structure] = abs(miss)
            if abs(miss) <= _CLOSE_ENOUGH:
                return structure
            if miss > 0:
                break
    return min(misses, key=misses.__getitem__)


def _big_blinds(field: Field, depth: int, growth: float) -> Iterator[int]:
    exact, last = max(2.0, field.chips / field.players / depth), 0
    while not last or last * _BIG_BLINDS_IN_PLAY_AT_THE_LAST_LEVEL < field.chips:
        if (rounded := round_big_blind(exact)) > last:
            yield (last := rounded)
        exact *= growth
