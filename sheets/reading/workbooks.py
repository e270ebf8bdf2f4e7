"""The pages of an xlsx file."""

import zipfile
import zlib
from datetime import datetime, time, timedelta
from decimal import Decimal
from xml.parsers.expat import ExpatError

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sheets.reading.grids import Grid, filled_row
from sheets.reading.problems import Problem, Unreadable
from sheets.reading.unpacking import repacked

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# zipfile raises RuntimeError for a password, and Python's dates overflow before Excel's do.
_DAMAGE = (
    CalamineError,
    EOFError,
    ExpatError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def pages(content: bytes) -> list[Grid]:
    if content.startswith(_OLD_OFFICE):
        cause = _("This is an old xls file, or one with a password. Save it as xlsx or CSV.")
        raise Unreadable(Problem(cause))
    try:
        workbook = CalamineWorkbook.from_filelike(repacked(content))
        return [
            _page(workbook, page.name)
            for page in workbook.sheets_metadata
            if page.typ == SheetTypeEnum.WorkSheet and page.visible == SheetVisibleEnum.Visible
        ]
    except _DAMAGE:
        cause = _("The workbook is damaged. Open it, and save it again as xlsx or CSV.")
        raise Unreadable(Problem(cause)) from None


def _page(workbook: CalamineWorkbook, name: str) -> Grid:
    page = workbook.get_sheet_by_name(name)
    cells = [list(map(_as_text, row)) for row in page.to_python(skip_empty_area=False)]
    unfilled, merged = sum(map(len, cells)), set()
    # Cells merged down a column say the same of each row.
    for (top, left), (bottom, _right) in page.merged_cell_ranges or []:
        for number, row in enumerate(cells[top + 1 : bottom + 1], start=top + 2):
            if (unfilled := unfilled - 1) < 0:
                raise ValueError("Merged cells overlap.")
            if left < len(row):
                row[left] = cells[top][left]
                merged.add((number, left))
    rows = (filled_row(number, row) for number, row in enumerate(cells, start=1))
    return Grid([row for row in rows if row], page=name, merged=frozenset(merged))


def _as_text(value: object) -> str:
    """Spelled so that it can be read in only one way."""
    match value:
        case float():
            text = f"{Decimal(f'{value:.15g}'):f}"
            # With three decimals, it could be taken for thousands.
            return f"{text}0" if text[-4:-3] == "." else text
        case datetime():
            return value.isoformat(" ", "minutes")
        case time():
            return value.isoformat("seconds")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
