"""Showing up, sitting out and coming back."""

from django.utils.translation import gettext as _

from accounts.refusals import Refused
from tables.models import Seat, Table
from tables.services.locking import change, locked


def show_up(seat: Seat) -> None:
    # No lock and no new version: nothing on the table depends on it.
    Seat.objects.filter(pk=seat.pk).update(shown_up=True)


def set_absent(table: Table, member_id: int, absent: bool) -> None:
    with locked(table):
        seat = Seat.objects.filter(table=table, member_id=member_id)
        if not seat.update(absent=absent, shown_up=True):
            raise Refused("not_seated", _("You have no seat at this table."))
        change(table.pk)
