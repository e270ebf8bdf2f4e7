"""The draw, moves and table breaks."""

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from engine.tournament import balancing
from rooms import chairs
from rooms.chairs import Chair
from rooms.models import Step
from rooms.services.steps import REGISTERING, RUNNING, Tap, playing_entry, step
from tournaments.services.directing import require_enough


def draw_seats(tap: Tap, *, again: bool = False) -> None:
    with step(tap, Step.Kind.DREW, REGISTERING) as (floor, _draft):
        tournament = floor.tournament
        require_enough(tournament, tournament.players_left)
        if chairs.seated(tournament).exists() and not again:
            raise Refused("drawn", _("Seats are drawn already."))
        chairs.draw(floor)


def move(tap: Tap, entry_id: int, chair: Chair) -> None:
    with step(tap, Step.Kind.MOVED, REGISTERING, RUNNING) as (floor, draft):
        tournament, entry = floor.tournament, playing_entry(floor, entry_id)
        tables = chairs.layouts(tournament)
        if not tables:
            raise Refused("not_drawn", _("Draw the seats first."))
        if chair not in chairs.free_chairs(tables, tournament.table_size):
            message = _("Seat %(seat)d at table %(table)d is not free. Look again.")
            raise Refused("chair_taken", message % chair._asdict())
        chairs.sit(floor, entry, chair)
        draft.about(entry)
        draft.note_seat(entry)


def break_table(tap: Tap, table: int) -> None:
    """Its players draw for the free seats that keep the other tables level."""
    with step(tap, Step.Kind.BROKE, REGISTERING, RUNNING) as (floor, draft):
        tournament = floor.tournament
        size, tables = tournament.table_size, chairs.layouts(tournament)
        leaving = list(chairs.seated(tournament).filter(table_number=table))
        if not leaving:
            raise Refused("no_table", _("Table %d is broken already.") % table)
        if tournament.players_left > size * (len(tables) - 1):
            raise Refused("no_seats", _("The other tables have too few free seats."))
        moves = balancing.plan_break(tables, table, size)
        chairs.deal_out(floor, leaving, [Chair(each.to_table, each.to_seat) for each in moves])
        draft.details["table"] = table


def draw_final_table(tap: Tap) -> None:
    with step(tap, Step.Kind.FINAL_TABLE, RUNNING) as (floor, _draft):
        tournament = floor.tournament
        tables = chairs.layouts(tournament)
        if len(tables) < 2:
            raise Refused("one_table", _("Everyone is at one table already."))
        if tournament.players_left > tournament.table_size:
            raise Refused("no_seats", _("The players left do not fit at one table yet."))
        chairs.draw(floor, first_table=tables[0].table)
