"""Working out an all-in's chances without keeping any table waiting."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from engine.cards import Cards
from engine.equity import chances, possible_boards
from engine.visibility import visible_cards
from realtime.outlet import encode
from tables import pace
from tables.live.messages import Message
from tables.state import HandState

_thread = ThreadPoolExecutor(1, "odds")
_BOARDS_BETWEEN_RESTS = 20
_REST_SECONDS = 0.0002
# The figures are an ornament. In a rush of all-ins, those that would come late are left out.
_MOST_WAITING = 8
_waiting: set[int] = set()


async def tell_odds(hand: HandState, send: Callable[[str], None]) -> None:
    if len(_waiting) >= _MOST_WAITING:
        return
    _waiting.add(hand.id)
    try:
        send(encode(await asyncio.get_running_loop().run_in_executor(_thread, odds_message, hand)))
    finally:
        _waiting.discard(hand.id)


def odds_message(hand: HandState) -> Message:
    shown = visible_cards(hand.play, None)
    seats, hands = [hand.start.seats[each].number for each in shown], list(shown.values())
    streets = []
    for size in pace.run_out(hand.play):
        shares = chances(hands, _with_rests(possible_boards(hands, hand.play.board[:size])))
        by_seat = [{"seat": s, "chance": round(c, 4)} for s, c in zip(seats, shares, strict=True)]
        streets.append({"board": size, "hands": by_seat})
    return {"type": "odds", "number": hand.number, "streets": streets}


def _with_rests(boards: Iterable[Cards]) -> Iterator[Cards]:
    # A busy thread keeps the interpreter's lock for 5 ms at a time, while the event loop waits.
    for count, board in enumerate(boards):
        if count % _BOARDS_BETWEEN_RESTS == 0:
            time.sleep(_REST_SECONDS)
        yield board
