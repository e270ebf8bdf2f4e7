"""Finding the header, and which column is which."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from django_stubs_ext import StrOrPromise

from sheets.reading.grids import Grid, Row
from sheets.reading.units import UNIT, unit_in
from sheets.reading.words import plain

_HEADER_WITHIN_ROWS = 30
_LONGEST_HEADER = 80
# Alone in the first row, each is a header only if no other follows it.
_TITLES = (["players"], ["gracze"])
# Under “Prize (k)” or “Length (hours)”, a figure does not mean what it would be taken for.
_ALONE_IN_BRACKETS = r"[(\[](?:in |w )?(?:{})\.?[)\]]"
# In “Buy-in (20 thousand chips)” or “Break (every hour)”, the word is no scale.
_NOT_COUNTED = r"(?<![0-9] )(?<!every )(?<!\bco )"
_THOUSANDS = re.compile(
    rf"{_NOT_COUNTED}\b(?:tys\w*|thousands?|mln|millions?)\b|[x\u00d7] ?1[ ,.]?000\b|"
    + _ALONE_IN_BRACKETS.format(
        rf"(?:{UNIT})?,? ?(?:k|'?000s?)\.? ?(?:{UNIT})?|(?:{UNIT}) ?m|1000s?"
    )
)
_NOT_MINUTES = re.compile(
    rf"^(?!.*\bmin).*{_NOT_COUNTED}\b(?:hrs?|hours?|godz\w*|secs?|seconds?|sek|sekund\w*)\b|"
    + _ALONE_IN_BRACKETS.format("h|s")
)
# “Rebuy (50 zł)” names a price, and what stands under it may be a count.
_PRICE = re.compile(r"(?<!max )(?<![0-9])[0-9]|\b(?:each|per(?! player)|po)\b", re.IGNORECASE)
_ASIDE = re.compile(rf"\(.*\)|\[.*\]|(?:\b(?:in|w) )?(?<![a-z])(?:{UNIT})\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    key: str
    label: StrOrPromise
    headers: str
    """What else people call it, between commas. Of two in one sheet, the earlier wins."""
    is_count: bool = False
    """Then a header that names a currency is another column's: “Rebuys (zł)” is what they cost."""
    priced: str = ""
    """The headers that are this column's only if they name a currency."""
    is_minutes: bool = False

    @cached_property
    def _ranks(self) -> dict[str, int]:
        names = dict.fromkeys(map(squeezed, [self.key, *self.headers.split(",")]))
        return {name: rank for rank, name in enumerate(names)}

    def rank_of(self, header: str) -> int | None:
        if len(header) > _LONGEST_HEADER or "%" in header:
            return None
        if self.is_count and unit_in(header):
            return None
        whole, bare = squeezed(header), squeezed(_ASIDE.sub("", header))
        if whole in self._ranks:
            return self._ranks[whole]
        if (_NOT_MINUTES if self.is_minutes else _THOUSANDS).search(header.lower()):
            return None
        if self.priced and _PRICE.search(header):
            return None
        if self.priced and unit_in(header) and bare in map(squeezed, self.priced.split(",")):
            return len(self._ranks)
        return self._ranks[bare] + len(self._ranks) if bare in self._ranks else None

    def is_named_before_a_note(self, header: str) -> bool:
        return len(header) <= _LONGEST_HEADER and self.rank_of(_ASIDE.sub("", header)) is not None


def squeezed(header: str) -> str:
    return re.sub(r"[\W_]", "", plain(header))


def guess_columns(header: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """The index of each column that the header names."""
    matches = sorted(
        (rank, index, column.key)
        for column in columns
        for index, text in enumerate(header)
        if text and (rank := column.rank_of(text)) is not None
    )
    found: dict[str, int] = {}
    for _rank, index, key in matches:
        if key not in found and index not in found.values():
            found[key] = index
    return found


def find_header(grid: Grid, columns: Sequence[Column]) -> tuple[Row | None, int]:
    """The first row that names the most columns, and how many it names."""
    best, most = None, 0
    for at, row in enumerate(grid.rows[:_HEADER_WITHIN_ROWS]):
        found = guess_columns(row.cells, columns)
        # Further down a list, and with no other header beside him, Nick is a person.
        is_person = at and [squeezed(row.cells[index]) for index in found.values()] == ["nick"]
        is_under_title = at == 1 and found and _is_title(grid.rows[0])
        if (len(found) > most or is_under_title) and not is_person:
            best, most = row, len(found)
    return best, most


def headings(row: Row) -> dict[str, int]:
    return {cell.casefold(): index for index, cell in enumerate(row.cells) if cell}


def is_other_header(row: Row, header: Row, used: Collection[int]) -> bool:
    """It names some of the columns that are used, but is not laid out like the header."""
    own, known = headings(row), headings(header)
    shared = own.keys() & known.keys()
    needed = [word for word in shared if known[word] in used]
    moved = [word for word in needed if own[word] != known[word]]
    # Under a header that is read, such as “Name”, Nick is a person.
    is_person = moved == ["nick"] and own["nick"] in used
    is_alike = len(shared if moved and not is_person else needed) >= 2
    # “Date, 16.1.2026, Buy-in, 50” is a title.
    return is_alike and own != known and not any(cell[0].isdigit() for cell in own)


def _is_title(row: Row) -> bool:
    return [squeezed(cell) for cell in row.cells if cell] in _TITLES
