"""Who sits where in the room. A table is in use for as long as somebody sits at it."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from django.db.models import QuerySet

from engine.tournament import balancing
from engine.tournament.balancing import Layout
from tables import chance
from tournaments.floor.floor import Floor
from tournaments.floor.seating import drawn_seats, table_with_room
from tournaments.models import Entry, Tournament


class Chair(NamedTuple):
    table: int
    seat: int


def seated(tournament: Tournament) -> QuerySet[Entry]:
    entries = tournament.entries.still_in().exclude(table_number=None).select_related("member")
    return entries.order_by("table_number", "seat_number")


def layouts(tournament: Tournament) -> list[Layout]:
    tables: dict[int, Layout] = {}
    playing = tournament.entries.still_in().order_by("table_number")
    for table, seat in playing.values_list("table_number", "seat_number"):
        if table and seat:
            tables.setdefault(table, Layout(table, set())).taken.add(seat)
    return list(tables.values())


def free_chairs(tables: Sequence[Layout], size: int) -> list[Chair]:
    """At the tables in use, and at one more."""
    return [
        Chair(layout.table, seat)
        for layout in (*tables, _spare_table(tables))
        for seat in balancing.free_seats(layout, size)
    ]


def draw(floor: Floor, first_table: int = 1) -> None:
    """Seat everyone afresh, at as few tables as will hold them."""
    entries = list(floor.tournament.entries.still_in().order_by("pk"))
    size = floor.tournament.table_size
    drawn = [
        Chair(table, seat)
        for table, players in enumerate(balancing.table_counts(len(entries), size), first_table)
        for seat in drawn_seats(players, size)
    ]
    deal_out(floor, entries, drawn)


def deal_out(floor: Floor, entries: Sequence[Entry], chairs: Iterable[Chair]) -> None:
    """Give each player one of these chairs, by lot."""
    stand_up(entries)
    for entry, chair in zip(chance.source().sample(entries, len(entries)), chairs, strict=True):
        sit(floor, entry, chair)


def find_chair(floor: Floor, entry: Entry, *, reopening: bool = False) -> None:
    """Save an entry that is coming in: in its own chair if that is still to be had, else by lot.

    Before the draw it gets none. With ``reopening``, its table need not be in use.
    """
    size, tables = floor.tournament.table_size, layouts(floor.tournament)
    own = next((each for each in tables if each.table == entry.table_number), None)
    if own is None and reopening and entry.table_number:
        own = Layout(entry.table_number, set())
    if own and entry.seat_number in balancing.free_seats(own, size):
        entry.save()
    elif tables:
        layout = table_with_room(tables, size) or _spare_table(tables)
        seat = chance.source().choice(balancing.free_seats(layout, size))
        sit(floor, entry, Chair(layout.table, seat))
    else:
        entry.table_number = entry.seat_number = None
        entry.save()


def sit(floor: Floor, entry: Entry, chair: Chair) -> None:
    entry.table_number, entry.seat_number = chair
    entry.seated_at = floor.now
    entry.save()


def stand_up(entries: Iterable[Entry]) -> None:
    """In the database only: players who change places must not meet in one chair on the way."""
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(table_number=None)


def _spare_table(tables: Iterable[Layout]) -> Layout:
    in_use = {layout.table for layout in tables}
    return Layout(next(number for number in count(1) if number not in in_use), set())
