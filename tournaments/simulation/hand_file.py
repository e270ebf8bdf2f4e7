"""A simulated night's hands as a file, with every card: bots have no secrets."""

from datetime import UTC, datetime, timedelta
from typing import TextIO

from engine.history import History
from engine.phh.writing import format_hand
from hands.exports import FORMATS, Format
from hands.seen import SeenHand
from tables.hosts import Game, games_of
from tables.state import TableState

# Not today, so that a seed always gives the same file.
_FIRST_DEAL = datetime(2026, 1, 2, 19, tzinfo=UTC)


class HandFile:
    def __init__(self, file: TextIO, file_format: Format) -> None:
        self._file = file
        self._format = file_format
        self._game: Game | None = None
        self._first_deal_at = 0.0

    def write(self, state: TableState, number: int) -> None:
        hand = self._uncovered(state, number)
        is_phh = self._format is FORMATS["phhs"]
        self._file.write(_undated_phh(hand) if is_phh else self._format.write(hand))

    def _uncovered(self, state: TableState, number: int) -> SeenHand:
        assert state.hand
        table, start = state.table, state.hand.start
        if self._game is None:
            self._game = games_of([table])[table.pk]._replace(started_at=_FIRST_DEAL)
            self._first_deal_at = start.at
        return SeenHand(
            id=number,
            game=self._game,
            table=table,
            number=state.hand.number,
            started_at=_FIRST_DEAL + timedelta(seconds=start.at - self._first_deal_at),
            seats=tuple(seat.number for seat in start.seats),
            member_ids=tuple(seat.member_id for seat in start.seats),
            nicknames=tuple(state.hand.nicknames[seat.member_id] for seat in start.seats),
            button_seat=start.button_seat,
            timeouts=(),
            history=History.of(state.hand.play),
            viewer=None,
        )


def _undated_phh(hand: SeenHand) -> str:
    """The other formats cannot do without a date, but this one is spared the invented one."""
    return format_hand(
        hand.history,
        str(hand.id),
        hand=hand.id,
        table=hand.table.number,
        seat_count=hand.table.size,
        seats=hand.seats,
        players=hand.nicknames,
    )
