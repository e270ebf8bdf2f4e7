"""Rebuilding a table from the database, which is the only record of it."""

from collections.abc import Collection, Mapping
from functools import reduce

import msgspec
from django.db.models import OuterRef, Subquery

from accounts.models import Member
from engine.cards import parse_cards
from tables.models import Action, LiveHand, Seat, Table
from tables.state import HandStart, HandState, TableState


def load(table_id: int, known: TableState | None = None) -> TableState:
    """Read only what has changed since the known state."""
    # The version is read first, so that what follows is at least as new as it claims to be.
    table = Table.objects.get(pk=table_id)
    seats = current_seats(table, known)
    if table.status == Table.Status.HALTED or not table.hands_dealt:
        return TableState(table, seats, None)
    hand = known.hand if known else None
    if hand is None or hand.number != table.hands_dealt:
        row = LiveHand.objects.filter(table=table, number=table.hands_dealt).first()
        hand = load_hand(row) if row else None
        # Archiving may have taken its actions since the row was read.
        lost_its_end = hand and not hand.play.finished and row and row.ended_at
        return TableState(table, seats, None if lost_its_end else hand)
    newer = _actions_after(hand.id, hand.sequence)
    # The hand may have been archived, even before the known state saw how it ended.
    may_be_gone = not newer and table.status != Table.Status.PLAYING
    if may_be_gone and not LiveHand.objects.filter(pk=hand.id).exists():
        return TableState(table, seats, None)
    return TableState(table, seats, None if newer is None else reduce(HandState.after, newer, hand))


def load_hand(hand: LiveHand) -> HandState | None:
    """Any hand, as far as it has been played. None if it was voided."""
    # The actions first: a hand may have been voided because it cannot be rebuilt.
    actions = _actions_after(hand.pk, 0)
    return None if actions is None else reduce(HandState.after, actions, _as_dealt(hand))


def current_seats(table: Table, known: TableState | None) -> Mapping[int, Seat]:
    if known and known.table.version == table.version:
        return known.seats
    seats = Seat.objects.filter(table=table).select_related("member").order_by("number")
    return {seat.number: seat for seat in seats}


def read_versions(table_ids: Collection[int]) -> dict[int, tuple[int, int]]:
    """``TableState.version`` of many tables, in one query."""
    rows = Table.objects.filter(pk__in=table_ids).values_list(
        "pk", "version", "status", of_last_action("sequence"), of_last_action("kind")
    )
    return {
        pk: (version, 0 if status == Table.Status.HALTED or kind == Action.Kind.VOID else last or 0)
        for pk, version, status, last, kind in rows
    }


def of_last_action(column: str) -> Subquery:
    """For a query of tables: a column of the latest action in each one's latest hand."""
    actions = Action.objects.filter(
        hand__table=OuterRef("pk"), hand__number=OuterRef("hands_dealt")
    )
    return Subquery(actions.order_by("-sequence").values(column)[:1])


def _as_dealt(hand: LiveHand) -> HandState:
    start = msgspec.convert(hand.start, HandStart)
    members = Member.objects.filter(pk__in=[seat.member_id for seat in start.seats])
    nicknames = dict(members.values_list("pk", "nickname"))
    deck, secret = parse_cards(hand.deck), bytes(hand.secret)
    return HandState.dealt(hand.pk, hand.number, start, deck, secret, nicknames)


def _actions_after(hand_id: int, sequence: int) -> list[Action] | None:
    """None if the hand has been voided."""
    newer = list(Action.objects.filter(hand_id=hand_id, sequence__gt=sequence).order_by("sequence"))
    return None if newer and newer[-1].kind == Action.Kind.VOID else newer
