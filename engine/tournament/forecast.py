"""When a tournament will end. docs/blind-structures.md explains the model and its errors."""

from math import ceil
from typing import NamedTuple

from engine.stakes import Betting
from engine.tournament.levels import Level, Structure

# A player's chance of busting in one hand is scale / depth ** power, where depth is the average
# stack in big blinds. Fitted to simulated play.
_BUST_CURVES = {
    Betting.NO_LIMIT: (0.2, 0.67),
    Betting.POT_LIMIT: (0.18, 0.67),
    Betting.LIMIT: (0.8, 1.55),
}
_HIGHEST_BUST_CHANCE = 0.25
_SECONDS_A_HAND = 6.0
_SECONDS_A_HAND_FOR_EACH_PLAYER = 6.6
# Assumed, not fitted: it makes about 28 hands an hour at a table of nine.
_SLOWER_WITH_REAL_CARDS = 2


class Field(NamedTuple):
    players: int
    chips: int
    table_size: int = 9
    betting: Betting = Betting.NO_LIMIT
    real_cards: bool = False


class Moment(NamedTuple):
    seconds: float
    players: int
    big_blinds: float
    """The average stack."""


def forecast(
    structure: Structure, field: Field, stage: int = 0, seconds_left: float | None = None
) -> list[Moment]:
    """The start of each level to come and, last, the end."""
    players, now, towards_next_bust = field.players, 0.0, 0.0
    moments = []
    while True:
        level = structure[stage]
        ends = now + (level.seconds if seconds_left is None else seconds_left)
        stage, seconds_left = stage + 1, None
        if not level.is_break:
            moments.append(Moment(now, players, field.chips / players / level.big_blind))
            while players > 1:
                rate = _busts_a_second(level, players, field)
                next_bust = now + (1 - towards_next_bust) / rate
                if next_bust > ends:
                    towards_next_bust += (ends - now) * rate
                    break
                players, now, towards_next_bust = players - 1, next_bust, 0
            if players == 1:
                return [*moments, Moment(now, 1, field.chips / 2 / level.big_blind)]
        now = ends


def _busts_a_second(level: Level, players: int, field: Field) -> float:
    at_table = players / ceil(players / field.table_size)
    antes = level.ante * (1 if level.big_blind_ante else at_table)
    # Antes count as the bigger blinds that would cost the same each round.
    big_blind = (level.small_blind + level.big_blind + antes) / 1.5
    scale, power = _BUST_CURVES[field.betting]
    chance = min(_HIGHEST_BUST_CHANCE, scale / (field.chips / players / big_blind) ** power)
    seconds = _SECONDS_A_HAND + _SECONDS_A_HAND_FOR_EACH_PLAYER * at_table
    if field.real_cards:
        seconds *= _SLOWER_WITH_REAL_CARDS
    return float(players * chance / seconds)
