"""Measuring an xlsx file before calamine opens it.

calamine makes room for the whole rectangle between a page's corners, and copies a shared string
into each cell that uses it. So a file of a few kilobytes could ask for all the memory there is.
"""

import io
import re
import zipfile
from collections import Counter
from xml.parsers import expat

from django.utils.translation import gettext as _

from sheets.reading.encodings import not_a_sheet
from sheets.reading.grids import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    letter_of,
    too_many_cells,
)
from sheets.reading.problems import Problem, Unreadable

_MAX_PARTS = 1000
_COLUMN_NUMBERS = {letter_of(index): index + 1 for index in range(MAX_COLUMNS)}
# calamine reads both of these as empty cells, which would pass for zeros.
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,200}t=")e"')
_UNCALCULATED = re.compile(rb'(<c r="\w+"(?: s="\d+")?><f>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def repacked(content: bytes) -> io.BytesIO:
    """The workbook again, with only the parts that were measured: an archive's sizes can lie."""
    safe, measure = io.BytesIO(), _Measure()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(safe, "w") as copy:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large()
        if "xl/workbook.xml" not in archive.namelist():
            raise not_a_sheet()
        for name, part in {part.filename: part for part in parts}.items():
            if name.lower().endswith((".xml", ".rels")):
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise not_a_sheet()
                with archive.open(part) as file:
                    xml = file.read(part.file_size)
                xml = _UNCALCULATED.sub(rb"\1<v>#FORMULA</v></c>", _ERROR_CELL.sub(rb'\1str"', xml))
                measure.add(xml)
                copy.writestr(name, xml)
    if measure.shared_text() > MAX_UNPACKED_BYTES:
        raise _too_large()
    safe.seek(0)
    return safe


def _too_large() -> Unreadable:
    message = _("Unpacked, the workbook is larger than %d MB. Save the page with the list as CSV.")
    return Unreadable(Problem(message % (MAX_UNPACKED_BYTES // MEGABYTE)))


class _Measure:
    def __init__(self) -> None:
        self._cells = 0
        self._string_lengths: list[int] = []
        self._string_uses: Counter[str] = Counter()

    def add(self, xml: bytes) -> None:
        self._row = self._column = self._height = self._width = 0
        self._is_shared = self._in_strings = False
        self._within = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.Parse(xml, True)
        self._cells += self._height * self._width
        if self._cells > MAX_CELLS:
            raise too_many_cells()

    def shared_text(self) -> int:
        lengths = {str(index): length for index, length in enumerate(self._string_lengths)}
        longest = max(self._string_lengths, default=0)
        return sum(lengths.get(index, longest) * uses for index, uses in self._string_uses.items())

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._within = tag = tag.rpartition(":")[2]
        if tag == "c":
            self._is_shared = attributes.get("t") == "s"
            self._column += 1
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._column = _COLUMN_NUMBERS.get(letters.upper(), MAX_COLUMNS + 1)
                self._row = int(address[len(letters) :])
        elif tag in ("v", "is"):
            if self._row > MAX_ROWS or self._column > MAX_COLUMNS:
                raise too_many_cells()
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "si":
            self._in_strings = True
            self._string_lengths.append(0)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS:
            raise too_many_cells()

    def _text(self, text: str) -> None:
        if self._in_strings:
            self._string_lengths[-1] += len(text)
        elif self._within == "v" and self._is_shared and not text.isspace():
            self._string_uses[text] += 1
