"""What a sheet of results says once for a whole night: in a title, a heading or its first row."""

from bisect import bisect
from itertools import pairwise

from django.utils.translation import gettext as _

from sheets.reading.dates import is_written_date
from sheets.reading.problems import Problem, Unreadable
from sheets.reading.sheet import Line, Sheet

_HEADING = ("date", "tournament")
_OF_THE_NIGHT = (*_HEADING, "buy_in", "field_size", "unit")


def players_lines(sheet: Sheet) -> list[Line]:
    """Each with what holds for its night filled in."""
    titles = {} if "date" in sheet.indexes else _dates_in_titles(sheet)
    if not sheet.hints.date and not titles:
        sheet.require("date")
    sheet.require("place")
    sheet.require("nickname")
    lines = sheet.lines()
    _date_by_titles(lines, titles)
    _fill_down(lines)
    if lines := [line for line in lines if not _is_heading(line)]:
        return lines
    raise Unreadable(Problem(_("There are no rows under the header.")))


def _dates_in_titles(sheet: Sheet) -> dict[int, str]:
    """By row: each date that stands alone, above the players of its night."""
    rows = sheet.body if sheet.hints.date else sheet.grid.rows  # one that is given goes first
    filled = {row.number: set(filter(None, row.cells)) for row in rows}
    alone = {number: cells.pop() for number, cells in filled.items() if len(cells) == 1}
    return {number: cell for number, cell in alone.items() if is_written_date(cell)}


def _date_by_titles(lines: list[Line], titles: dict[int, str]) -> None:
    rows = list(titles)
    for line in lines:
        if line.number in titles:
            line.cells.clear()
        elif above := bisect(rows, line.number):
            line.cells["date"] = titles[rows[above - 1]]


def _fill_down(lines: list[Line]) -> None:
    """What holds for a whole night is often written only on its first row."""
    for above, line in pairwise(lines):
        if all(line[key] in ("", above[key]) for key in _HEADING):
            is_ditto = "date" in line.cells and not line["date"]
            for key in _OF_THE_NIGHT:
                if key in line.cells and (is_ditto or key != "buy_in"):
                    line.cells[key] = line[key] or above[key]


def _is_heading(line: Line) -> bool:
    """A row that names a tournament, above its players or before it has any."""
    return not any(cell for key, cell in line.cells.items() if key not in _OF_THE_NIGHT)
