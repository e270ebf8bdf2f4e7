"""Everyone in a tournament, best first."""

from typing import NamedTuple

from engine.tournament import places
from tournaments.models import Entry, Tournament


class Standing(NamedTuple):
    rank: int | None
    """The place of a player who is out, or the rank by chips of one who is still in."""
    entry: Entry
    re_entered: bool = False
    stack: int = 0
    table_id: int | None = None


def standings(tournament: Tournament) -> list[Standing]:
    entries = list(tournament.entries.counted().select_related("member").order_by("pk"))
    if tournament.status == Tournament.Status.REGISTERING:
        return [Standing(None, entry) for entry in entries]
    seats = {row[0]: row[1:] for row in tournament.seats.values_list("member", "stack", "table")}
    playing = {
        entry.pk: seats[entry.member_id]
        for entry in entries
        if entry.status == Entry.Status.IN and entry.member_id in seats
    }
    by_chips = places.place({pk: (stack,) for pk, (stack, _) in playing.items()}, 1, [])
    ranks = {pk: rank for pk, rank, _ in by_chips} | provisional_places(tournament)
    latest = {entry.member_id: entry for entry in entries}
    rows = [
        Standing(
            entry.place or ranks.get(entry.pk),
            entry,
            entry != latest[entry.member_id],
            *playing.get(entry.pk, ()),
        )
        for entry in entries
    ]
    return sorted(rows, key=lambda row: row.rank or 0)


def provisional_places(tournament: Tournament) -> dict[int, int]:
    """For those who are out but could still drop a place, should more players enter."""
    unplaced = tournament.entries.filter(status=Entry.Status.OUT, place=None)
    order = {row[0]: row[1:] for row in unplaced.values_list("pk", "out_round", "out_stack")}
    return {pk: place for pk, place, _ in places.place(order, tournament.players_left + 1, [])}
