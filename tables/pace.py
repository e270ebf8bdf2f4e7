"""How long the table leaves for people to follow what happened."""

from itertools import takewhile

from django.conf import settings

from engine.actions import Move
from engine.events import Happening
from engine.hand import Hand

# static/js/table/stage.js spends these same times on showing it.
_WIN_SECONDS = 2.0
_SHOWDOWN_SECONDS = 2.5
_RUN_OUT_SECONDS_A_STREET = 1.3
_SIDE_POT_SECONDS = 1.0

_BOTS_SHARE_OF_THE_CLOCK = 1 / 20


def seconds_after(hand: Hand) -> float:
    if not settings.RESTS_BETWEEN_HANDS:
        return 0
    if sum(not player.folded for player in hand.players) == 1:
        return _WIN_SECONDS
    ending = takewhile(lambda event: not isinstance(event.kind, Move), reversed(hand.log))
    streets = sum(event.kind is Happening.BOARD for event in ending)
    return (
        _WIN_SECONDS
        + _SHOWDOWN_SECONDS
        + streets * _RUN_OUT_SECONDS_A_STREET
        + (len(hand.awards) - 1) * _SIDE_POT_SECONDS
    )


def bot_seconds(turn_seconds: int) -> float:
    return turn_seconds * _BOTS_SHARE_OF_THE_CLOCK
