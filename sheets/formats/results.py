import datetime
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import nicknames
from sheets.formats import names
from sheets.reading import numbers
from sheets.reading.columns import Column
from sheets.reading.dates import Dates
from sheets.reading.problems import BadValue, Problem, Unreadable
from sheets.reading.sheet import Line, Sheet
from sheets.reading.units import same_unit, unit_in
from sheets.reading.words import says_nothing

COLUMNS = [
    Column("date", gettext_lazy("Date"), "data, played on, game date, data turnieju, day, dzień"),
    Column(
        "tournament",
        gettext_lazy("Tournament"),
        "turniej, event, tournament name, event name, nazwa turnieju, wydarzenie, game, gra, night",
    ),
    Column(
        "place",
        gettext_lazy("Place"),
        "position, pos, finish, finishing position, placing, rank, miejsce, pozycja, lokata, m-ce",
    ),
    Column(
        "nickname",
        gettext_lazy("Nickname"),
        f"{names.PLAYER_HEADERS}, name, {names.NAME_HEADERS}, imię",
    ),
    Column("buy_in", gettext_lazy("Buy-in"), "entry fee, wpisowe, stake, stawka"),
    Column(
        "prize",
        gettext_lazy("Prize"),
        "winnings, prize money, payout, won, amount won, wygrana, wygrane, nagroda, wypłata",
    ),
    Column("rebuys", gettext_lazy("Rebuys"), "rebuy, dokupienia, dokupki, rebuye"),
    Column(
        "total_paid",
        gettext_lazy("Paid in all"),
        "paid in, paid in all, total cost, wpłata, wpłacono",
    ),
    Column(
        "knockouts",
        gettext_lazy("Knockouts"),
        "ko, kos, eliminations, kills, eliminacje, nokauty, wyeliminowani",
    ),
    Column(
        "knocked_out_by",
        gettext_lazy("Knocked out by"),
        "eliminated by, ko by, hitman, wyeliminowany przez",
    ),
    Column(
        "field_size",
        gettext_lazy("Field size"),
        "field, entrants, players, number of players, no of players, runners, entries, "
        "liczba graczy, liczba uczestników, graczy",
    ),
    Column("points", gettext_lazy("Points"), "pts, league points, score, punkty, pkt"),
    Column("unit", gettext_lazy("Currency"), "currency, waluta, jednostka"),
]
MAX_NAME_LENGTH, MAX_UNIT_LENGTH, MAX_FIELD, _MAX_REBUYS = 60, 12, 200_000, 99
_HEADING = ("date", "tournament")
_MONEY = ("buy_in", "total_paid", "prize")


@dataclass(frozen=True)
class Result:
    date: datetime.date
    tournament: str
    place: int
    nickname: str
    buy_in: int = 0
    prize: int = 0
    rebuys: int = 0
    total_paid: int = 0
    knockouts: int = 0
    field_size: int = 0
    points: Decimal | None = None
    unit: str = ""

    @property
    def night(self) -> tuple[datetime.date, str]:
        return night_key(self.date, self.tournament)


def night_key(date: datetime.date, name: str) -> tuple[datetime.date, str]:
    """What makes two tournaments the same one."""
    return date, " ".join(name.casefold().split())


def read(sheet: Sheet) -> list[Result]:
    if not sheet.hints.date:
        sheet.require("date")
    sheet.require("place")
    sheet.require("nickname")
    lines = sheet.lines()
    _fill_down(lines)
    lines = [line for line in lines if not _is_heading(line)]
    if not lines:
        raise Unreadable(Problem(_("There are no rows under the header.")))
    dates = Dates((line["date"] for line in lines), sheet.hints.date_order)
    figures = (line[key] for line in lines for key in (*_MONEY, "points"))
    amounts = numbers.Amounts(figures, sheet.hints)
    nights: dict[tuple[datetime.date, str], list[tuple[Line, Result]]] = {}
    for line in lines:
        with sheet.checking(line):
            result = _result(sheet, line, dates, amounts)
            nights.setdefault(result.night, []).append((line, result))
    sheet.raise_problems()
    results = [result for night in nights.values() for result in _settled(sheet, night)]
    sheet.raise_problems()
    spellings = names.best_spellings([result.nickname for result in results])
    return [replace(result, nickname=spellings[result.nickname]) for result in results]


def _fill_down(lines: list[Line]) -> None:
    """A night's date, name and buy-in are often written only on its first row."""
    for above, line in pairwise(lines):
        if all(line[key] in ("", above[key]) for key in _HEADING):
            is_ditto = "date" in line.cells and not line["date"]
            for key in (*_HEADING, "buy_in") if is_ditto else _HEADING:
                if key in line.cells:
                    line.cells[key] = line[key] or above[key]


def _is_heading(line: Line) -> bool:
    """A row that names a tournament, above its players or before it has any."""
    of_the_night = (*_HEADING, "buy_in", "field_size", "unit")
    return not any(cell for key, cell in line.cells.items() if key not in of_the_night)


def _result(sheet: Sheet, line: Line, dates: Dates, amounts: numbers.Amounts) -> Result:
    hints = sheet.hints
    date = hints.date if hints.date and not line["date"] else line.read("date", dates.read)
    name = line.read("tournament", partial(names.name, max_length=MAX_NAME_LENGTH))
    buy_in = line.read("buy_in", amounts.money)
    rebuys = line.read("rebuys", partial(numbers.times, most=_MAX_REBUYS))
    return Result(
        date=date,
        tournament=name or hints.name or date.isoformat(),
        place=line.read("place", partial(numbers.place, most=MAX_FIELD)),
        nickname=line.read("nickname", names.nickname),
        buy_in=buy_in,
        prize=line.read("prize", amounts.money),
        rebuys=rebuys,
        total_paid=line.read("total_paid", amounts.money)
        if line["total_paid"]
        else buy_in * (1 + rebuys),
        knockouts=line.read("knockouts", partial(numbers.whole, most=MAX_FIELD)),
        field_size=line.read("field_size", partial(numbers.whole, most=MAX_FIELD)),
        points=line.read("points", amounts.points),
        unit=line.read("unit", partial(names.name, max_length=MAX_UNIT_LENGTH)),
    )


def _settled(sheet: Sheet, night: list[tuple[Line, Result]]) -> list[Result]:
    """One tournament's results by place, each with what holds for the whole of it."""
    night = sorted(night, key=lambda each: each[1].place)
    _check_places(sheet, night)
    shared = {
        "tournament": night[0][1].tournament,
        "field_size": _field_size(sheet, night),
        "unit": _unit(sheet, night),
    }
    beaten = Counter(
        nicknames.key_of(line["knocked_out_by"])
        for line, _result in night
        if not says_nothing(line["knocked_out_by"])
    )
    return [
        replace(
            result,
            knockouts=result.knockouts or beaten.pop(nicknames.key_of(result.nickname), 0),
            **shared,  # type: ignore[arg-type]
        )
        for _line, result in night
    ]


def _check_places(sheet: Sheet, night: list[tuple[Line, Result]]) -> None:
    sharing = Counter(result.place for _line, result in night)
    seen: dict[str, tuple[int, int]] = {}
    above = 0
    for line, result in night:
        facts = {"nickname": result.nickname, "place": result.place}
        row, place = seen.setdefault(nicknames.key_of(result.nickname), (line.number, result.place))
        if row != line.number and place == result.place:
            cause = _("%(nickname)s has place %(place)d in row %(row)d already.")
            sheet.complain(line.number, cause % {**facts, "row": row})
        elif above < result.place < above + sharing[above]:
            cause = _(
                "%(count)d players share place %(shared)d, so nobody can have place %(place)d. "
                "If these are two tournaments on one day, give them different names."
            )
            sheet.complain(line.number, cause % {**facts, "count": sharing[above], "shared": above})
        elif row != line.number:
            note = _("%(nickname)s is also in row %(row)d, so this counts as a re-entry.")
            sheet.notes.append(Problem(note % {**facts, "row": row}, line.number))
        above = result.place


def _field_size(sheet: Sheet, night: list[tuple[Line, Result]]) -> int:
    least = max(len(night), night[-1][1].place)
    given = 0
    for line, result in night:
        with sheet.checking(line):
            given = given or result.field_size
            if result.field_size not in (0, given):
                cause = _("The field size is %(here)d here, and %(there)d in another row.")
                raise BadValue(cause % {"here": result.field_size, "there": given})
    if 0 < given < least:
        cause = _("The field size is %(given)d, but the places need at least %(least)d players.")
        sheet.complain(night[-1][0].number, cause % {"given": given, "least": least})
    return given or least


def _unit(sheet: Sheet, night: list[tuple[Line, Result]]) -> str:
    headers = [sheet.header_of(sheet.indexes[key]) for key in _MONEY if key in sheet.indexes]
    unit = next(filter(None, map(unit_in, headers)), "")
    for line, result in night:
        for written in filter(None, [result.unit, *(unit_in(line[key]) for key in _MONEY)]):
            unit = unit or written
            if same_unit(written).casefold() != same_unit(unit).casefold():
                cause = _("One tournament has amounts in both %(one)s and %(other)s.")
                sheet.complain(line.number, cause % {"one": unit, "other": written})
                return unit
    return unit or sheet.hints.unit
