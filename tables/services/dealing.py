"""Starting a hand."""

from dataclasses import replace

import msgspec

from engine.button import Candidate, Lineup, first_lineup, next_lineup
from engine.stakes import MIN_PLAYERS, Stakes
from tables import chance, clock, loading
from tables.models import LiveHand, Seat, Table
from tables.services.locking import HeldTable, locked
from tables.services.settling import settle
from tables.state import HandSeat, HandStart, HandState, TableState


def deal(state: TableState) -> TableState:
    """Deal the next hand if it is due and the host agrees."""
    with locked(state.table, state) as held:
        table, hand = held.table, None
        # Another process may have dealt already.
        if table.status == Table.Status.READY and table.next_deal_at <= clock.now():
            enough = sum(seat.stack > 0 for seat in held.seats.values()) >= MIN_PLAYERS
            if stakes := held.host.next_stakes(table) if enough else None:
                hand = _start_hand(held, stakes)
            else:
                held.update(status=Table.Status.WAITING)
    return held.state_with(hand) if hand else loading.load(table.pk, state)


def _start_hand(held: HeldTable, stakes: Stakes) -> HandState:
    table, seats = held.table, held.seats
    lineup = _lineup(table, {number: seat for number, seat in seats.items() if seat.stack})
    dealt_in = [seats[number] for number in lineup.seats]
    start = HandStart(
        setup=lineup.setup(stakes, {seat.number: seat.stack for seat in dealt_in}),
        seats=tuple(
            HandSeat(seat.number, seat.member_id, seat.time_bank_seconds, seat.member.is_bot)
            for seat in dealt_in
        ),
        button_seat=lineup.positions.button,
        turn_seconds=table.turn_seconds,
        at=clock.now(),
    )
    nicknames = {seat.member_id: seat.member.nickname for seat in dealt_in}
    hand = HandState.dealt(0, table.hands_dealt + 1, start, chance.shuffled_deck(), nicknames)
    row = LiveHand.objects.create(
        table=table,
        number=hand.number,
        deck="".join(hand.deck),
        start=msgspec.to_builtins(start),
        deadline=TableState(table, seats, hand).turn_due_at(),
    )
    hand = replace(hand, id=row.pk)
    for number in seats:
        held.update_seat(number, newcomer=number not in lineup.seats)
    held.update(
        status=Table.Status.PLAYING,
        hands_dealt=hand.number,
        button_seat=lineup.positions.button,
        small_blind_seat=lineup.positions.small_blind,
        big_blind_seat=lineup.positions.big_blind,
    )
    if hand.play.finished:  # the blinds put everyone all-in
        settle(held, hand)
    return hand


def _lineup(table: Table, seats: dict[int, Seat]) -> Lineup:
    if table.positions is None:
        return first_lineup(seats, button=chance.source().choice(sorted(seats)))
    candidates = [Candidate(seat.number, seat.newcomer) for seat in seats.values()]
    return next_lineup(table.positions, candidates)
