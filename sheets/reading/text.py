"""CSV, and text pasted from a sheet."""

import csv
import io
import re
from itertools import islice

from django.utils.translation import gettext as _

from sheets.reading.grids import MAX_CELLS, MAX_ROWS, Grid, Row, filled_row, too_many_cells
from sheets.reading.problems import Problem

_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?[\t;,]*(\r\n|\r|\n)', re.IGNORECASE)
_PREVIEW_ROWS = 100


def openings(text: str) -> list[Grid]:
    """The first rows, split at each separator that the text might use."""
    named = _NAMED_SEPARATOR.match(text)
    return [split(text, each, _PREVIEW_ROWS) for each in (named[1] if named else _SEPARATORS)]


def split(text: str, separator: str, most_rows: int | None = None) -> Grid:
    if named := _NAMED_SEPARATOR.match(text):
        text = text[named.end() :]
    grid = _split(text, separator, most_rows)
    if grid.fault and separator == "\t":
        # Some spreadsheets copy a cell such as `"Ace" Smith` without quoting it.
        return _split(text, separator, most_rows, quote=None)
    if grid.fault:
        unpadded = re.sub(f'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
        return _split(unpadded, separator, most_rows)
    return grid


def _split(text: str, separator: str, most_rows: int | None, quote: str | None = '"') -> Grid:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Row] = []
    number = cell_count = 0
    try:
        for number, cells in enumerate(islice(reader, most_rows), start=1):
            if any(cells) and (row := filled_row(number, cells)):
                rows.append(row)
                cell_count += len(row.cells)
                if len(rows) > MAX_ROWS or cell_count > MAX_CELLS:
                    raise too_many_cells()
    except csv.Error:
        cause = _("A quotation mark is not closed at the end of its cell, or the cell is too long.")
        return Grid(rows, separator=separator, fault=Problem(cause, number + 1))
    return Grid(rows, separator=separator)
