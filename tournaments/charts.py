"""Line charts, as the coordinates that tournaments/_chart.html draws."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma

from accounts.models import Member
from engine.tournament.forecast import Moment
from tournaments.models import Tournament

_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 404, 10, 196
_NAMED_LINES = 5
_MINUTES_BETWEEN_TICKS = (1, 2, 5, 10, 15, 30, 60, 120, 240, 480, 1440)

Points = Sequence[tuple[float, float]]
Series = Sequence[tuple[str, Points, int | None]]


class Line(NamedTuple):
    name: str
    points: str
    colour: int | None


class Chart(NamedTuple):
    lines: list[Line]
    time_ticks: list[tuple[int, str]]
    value_ticks: list[tuple[int, str]]


def depth_chart(moments: Sequence[Moment]) -> Chart:
    return _chart([("", [(each.seconds, each.big_blinds) for each in moments], 0)])


def stack_chart(tournament: Tournament, viewer: Member) -> Chart | None:
    """Everyone's line; the best placed and the viewer get a colour and a name."""
    history: dict[int, list[tuple[float, float]]] = defaultdict(list)
    before: dict[str, int] = {}
    for seconds, stacks in tournament.samples.order_by("pk").values_list("seconds", "stacks"):
        for member_id in stacks.keys() | before.keys():
            history[int(member_id)].append((seconds, stacks.get(member_id, 0)))
        before = stacks
    by_place = tournament.entries.counted().order_by("place", "pk")
    names = dict(by_place.values_list("member_id", "member__nickname"))
    named = list(dict.fromkeys([*list(names)[:_NAMED_LINES], viewer.pk]))
    series = [
        (name, history[member_id], named.index(member_id) if member_id in named else None)
        for member_id, name in names.items()
        if member_id in history
    ]
    return _chart(series) if series else None


def line_chart(series: Series, end: float, ticks: Sequence[tuple[float, str]]) -> Chart:
    """Lines over an axis from 0 to `end`, labelled at `ticks`. Values may be negative.

    Each line is a name, its points, and a colour from 0 to 5 or None for a faint one.
    """
    values = [value for _, points, _ in series for _, value in points]
    lowest, highest = min([0, *values]), max([1, *values])
    step = round_step((highest - lowest) / 5)
    bottom, top = step * floor(lowest / step), step * ceil(highest / step)

    def x(at: float) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * at / (end or 1))

    def y(value: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - bottom) / (top - bottom))

    return Chart(
        [
            Line(name, " ".join(f"{x(at)},{y(value)}" for at, value in points), colour)
            for name, points, colour in series
        ],
        [(x(at), label) for at, label in ticks],
        [(y(value), intcomma(value)) for value in range(bottom, top + 1, step)],
    )


def _chart(series: Series) -> Chart:
    minutes = max(1, max(seconds for _, points, _ in series for seconds, _ in points) / 60)
    step = next((each for each in _MINUTES_BETWEEN_TICKS if minutes / each < 6), ceil(minutes))
    ticks = [(60 * at, f"{at // 60}:{at % 60:02}") for at in range(0, int(minutes) + 1, step)]
    return line_chart(series, 60 * minutes, ticks)


def round_step(least: float) -> int:
    scale: int = 10 ** max(0, floor(log10(least)))
    return next(lead * scale for lead in (1, 2, 5, 10) if lead * scale >= least)
