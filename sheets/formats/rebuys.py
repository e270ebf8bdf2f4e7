"""Rebuys, which some sheets count and others keep as money, under the same header."""

from itertools import starmap
from math import ceil

from django.utils.translation import gettext as _

from sheets.formats.night import Result
from sheets.reading import numbers
from sheets.reading.problems import BadValue
from sheets.reading.sheet import Line, Sheet
from sheets.reading.units import unit_in

HEADERS = "rebuys, rebuy, dokupienia, dokupki, rebuye"
_MOST = 99


def count(text: str) -> int:
    if unit_in(text):
        raise BadValue(_("It is money. Set that column to “Paid for rebuys”."), "columns")
    return numbers.times(text, _MOST)


def bought_with(paid: int, buy_in: int) -> int:
    return min(ceil(paid / (buy_in or paid)), _MOST)


def check_are_counts(sheet: Sheet, rows: list[tuple[Line, Result]]) -> None:
    bought = [(line, result) for line, result in rows if result.rebuys and line["rebuys"]]
    if bought and not sheet.hints.count_rebuys and all(starmap(_could_be_money, bought)):
        line = bought[0][0]
        cause = _(
            "“%s” seems to hold money. Set that column to “Paid for rebuys”, "
            "or say that these are counts."
        )
        sheet.complain(line.number, cause % line.titles["rebuys"], "count_rebuys")


def _could_be_money(line: Line, result: Result) -> bool:
    if line["total_paid"] or line["rebuys_paid"]:
        return result.buy_in > 1 and result.total_paid == result.buy_in + result.rebuys
    return any(price >= 5 and result.rebuys % price == 0 for price in (5, result.buy_in))
