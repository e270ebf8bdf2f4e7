"""Ending a hand. The caller holds the locks."""

from django.utils import timezone

from tables import clock, loading, pace
from tables.hosts import Bust, Host
from tables.models import LiveHand, Seat, Table
from tables.services.locking import change
from tables.state import HandState


def settle(host: Host, table: Table, hand: HandState) -> None:
    seats = loading.seats_at(table)
    acted = {position for position, _ in hand.requests}
    busts = []
    for position, player in enumerate(hand.start.seats):
        seat = seats[player.number]
        _update(
            seat,
            stack=hand.play.players[position].stack,
            time_bank_seconds=hand.time_banks[position],
            shown_up=seat.shown_up or position in acted,
        )
        if not seat.stack and not seat.pending_chips:
            busts.append(Bust(seat, hand.start.setup.stacks[position], _beaten_by(hand, position)))
    LiveHand.objects.filter(pk=hand.id).update(ended_at=timezone.now())
    hand_over_to_host(host, table, list(seats.values()), busts, pace.seconds_after(hand.play))


def hand_over_to_host(
    host: Host, table: Table, seats: list[Seat], busts: list[Bust], rest_seconds: float
) -> None:
    for seat in seats:
        _update(seat, stack=seat.stack + seat.pending_chips, pending_chips=0)
    change(table.pk, status=Table.Status.READY, next_deal_at=clock.now() + rest_seconds)
    host.hand_ended(table, seats, busts)


def _beaten_by(hand: HandState, position: int) -> tuple[int, ...]:
    last_pot = [award for award in hand.play.awards if position in award.pot.contenders][-1]
    return tuple(hand.start.seats[winner].member_id for winner in last_pot.shares)


def _update(seat: Seat, **values: object) -> None:
    if changed := {name: new for name, new in values.items() if getattr(seat, name) != new}:
        Seat.objects.filter(pk=seat.pk).update(**changed)
        for name, value in changed.items():
            setattr(seat, name, value)
