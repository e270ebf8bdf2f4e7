"""The draw, late arrivals, balancing and the final table."""

from collections.abc import Sequence

from django.db.models import Max

from engine.tournament import balancing
from engine.tournament.balancing import Layout
from tables import chance
from tables.models import Arrival, Seat, Table
from tables.services import seating
from tournaments.floor.floor import Floor
from tournaments.models import Entry, Tournament

# Time for browsers to reach a new table before its first hand.
FIRST_DEAL_SECONDS = 3
_FINAL_TABLE_SECONDS = 12


def draw(floor: Floor, entries: Sequence[Entry]) -> None:
    size = floor.tournament.table_size
    counts = balancing.table_counts(len(entries), size)
    tables = _open_tables(floor, len(counts), FIRST_DEAL_SECONDS)
    places = [
        (table.pk, number)
        for table, count in zip(tables, counts, strict=True)
        for number in drawn_seats(count, size)
    ]
    drawn = chance.source().sample(entries, len(entries))
    seating.sit([_seat(floor, entry, *place) for entry, place in zip(drawn, places, strict=True)])


def seat_latecomer(floor: Floor, entry: Entry) -> None:
    size = floor.tournament.table_size
    layout = table_with_room(_layouts(floor.tournament), size)
    if layout is None:
        layout = Layout(_open_tables(floor, 1, FIRST_DEAL_SECONDS)[0].pk, set())
    number = chance.source().choice(balancing.free_seats(layout, size))
    seat = _seat(floor, entry, layout.table, number)
    seat.shown_up = True  # or one who enters in the last seconds would be taken for a no-show
    seating.sit([seat])


def table_with_room(layouts: Sequence[Layout], size: int) -> Layout | None:
    """One of the shortest tables, unless all are full."""
    fewest = min((len(layout.taken) for layout in layouts), default=size)
    if fewest >= size:
        return None
    return chance.source().choice([each for each in layouts if len(each.taken) == fewest])


def drawn_seats(count: int, size: int) -> list[int]:
    """Seats spread evenly round the table, in a random order."""
    return chance.source().sample([1 + index * size // count for index in range(count)], count)


def balance(floor: Floor) -> None:
    """Make the moves that can be made now, and note whether more must wait for a hand to end."""
    tournament = floor.tournament
    layouts = _layouts(tournament)
    tournament.moves_due = tournament.final_table_due = False
    if not _needs_final_table(tournament, layouts):
        plan = balancing.plan_moves(layouts, tournament.table_size)
        seats = Seat.objects.select_related("member")
        for move in plan.moves:
            seat = seats.get(table_id=move.from_table, number=move.from_seat)
            why = Arrival.TABLE_BROKE if move.from_table in plan.broken else Arrival.BALANCED
            seating.move(seat, move.to_table, move.to_seat, why)
        seating.close(plan.broken)
        tournament.moves_due = not plan.complete
    elif any(layout.in_hand for layout in layouts):
        tournament.moves_due = tournament.final_table_due = True
    else:
        _redraw_final_table(floor)
        tournament.final_table_drawn = True
        seating.close(layout.table for layout in layouts)


def any_hand_running(tournament: Tournament) -> bool:
    return tournament.all_tables.filter(status__in=Table.IN_HAND).exists()


def _needs_final_table(tournament: Tournament, layouts: Sequence[Layout]) -> bool:
    """While entries are open one table is not yet the final one: the next entry may split it."""
    return (
        tournament.entries_closed
        and not tournament.final_table_drawn
        and sum(len(layout.taken) for layout in layouts) <= tournament.table_size
        and tournament.all_tables.count() > 1
    )


def _redraw_final_table(floor: Floor) -> None:
    seats = list(floor.tournament.seats.select_related("member").order_by("pk"))
    [table] = _open_tables(floor, 1, _FINAL_TABLE_SECONDS)
    numbers = drawn_seats(len(seats), table.size)
    for seat, number in zip(seats, numbers, strict=True):
        seating.move(seat, table.pk, number, Arrival.FINAL_TABLE)


def _open_tables(floor: Floor, count: int, first_deal_seconds: float) -> list[Table]:
    tournament = floor.tournament
    last = tournament.all_tables.aggregate(last=Max("number", default=0))["last"]
    return Table.objects.bulk_create(
        Table(
            club_id=tournament.club_id,
            host_kind=Tournament.HOST_KIND,
            host_id=tournament.pk,
            number=last + number,
            size=tournament.table_size,
            turn_seconds=tournament.turn_seconds,
            next_deal_at=floor.now + first_deal_seconds,
        )
        for number in range(1, count + 1)
    )


def _seat(floor: Floor, entry: Entry, table_id: int, number: int) -> Seat:
    tournament = floor.tournament
    tournament.chips_in_play += tournament.starting_stack
    return Seat(
        table_id=table_id,
        number=number,
        member=entry.member,
        stack=tournament.starting_stack,
        time_bank_seconds=tournament.time_bank_seconds,
        shown_up=entry.member.is_bot,
    )


def _layouts(tournament: Tournament) -> list[Layout]:
    tables = tournament.open_tables.order_by("pk").values_list("pk", "big_blind_seat", "status")
    layouts = {
        pk: Layout(pk, set(), big_blind, status in Table.IN_HAND)
        for pk, big_blind, status in tables
    }
    for table_id, number in tournament.seats.values_list("table_id", "number"):
        layouts[table_id].taken.add(number)
    return list(layouts.values())
