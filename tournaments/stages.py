"""A tournament's levels and breaks, as a structure sheet lists them."""

from typing import NamedTuple

from engine.tournament.chips import colour_ups
from engine.tournament.levels import Level
from tournaments.models import Tournament


class Stage(NamedTuple):
    number: int
    level: Level
    colour_up: list[int]
    """The values of the chips that leave the tables."""


def stages_of(tournament: Tournament, which: range | None = None) -> list[Stage]:
    """Those that are written down, unless ``which`` names others."""
    structure = tournament.structure
    marks = colour_ups(structure, tournament.chip_values)
    return [
        Stage(structure.number(stage), structure[stage], marks.get(stage, []))
        for stage in which or range(len(structure.levels))
    ]
