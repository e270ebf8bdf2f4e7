"""Bots on real sockets, and the time from each action to the last seat's update."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.client import Heard, act, decode, open_socket

POLICY = "the first to act calls, the rest fold to the big blind, and those two check it down"
ACTIONS_A_HAND = 15
_BLINDS = 75
_request_ids = count()


def move_for(hand: Heard) -> str:
    assert hand.turn
    if not hand.turn.call:
        return "check"
    return "call" if hand.pot == _BLINDS else "fold"


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    hands: int = 0
    errors: Counter[str] = field(default_factory=Counter)


class TableOfBots:
    def __init__(self, url: str, table_id: int) -> None:
        self.tally = Tally()
        self.level_heard_at: dict[int, float] = {}
        self._url, self._path = url, f"/ws/tables/{table_id}/"
        self._sockets: list[ClientConnection] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._seconds_between_actions: float | None = None
        self._turn: tuple[ClientConnection, Heard] | None = None
        self._awaited: dict[tuple[int, int], tuple[float, int]] = {}

    async def join(self, cookie: str) -> None:
        """Returns once this player sees a hand."""
        socket = await open_socket(self._url, self._path, cookie)
        self._sockets.append(socket)
        sees_hand = asyncio.Event()
        self._keep(asyncio.create_task(self._listen(socket, sees_hand)))
        await sees_hand.wait()

    async def get_ahead(self) -> None:
        """Play part of a hand, so that tables do not all end theirs at the same moment."""
        for _ in range(random.randrange(ACTIONS_A_HAND)):
            while self._turn is None:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            await self._send_move()

    def play(self, seconds_between_actions: float) -> None:
        self._seconds_between_actions = seconds_between_actions
        self._keep(asyncio.create_task(self._act_after(random.random() * seconds_between_actions)))

    def rest(self) -> None:
        self._seconds_between_actions = None

    def drop(self) -> None:
        """Lose every connection without a goodbye."""
        self.rest()
        for socket in self._sockets:
            socket.transport.abort()
        self._sockets, self._turn = [], None
        self._awaited.clear()

    async def _listen(self, socket: ClientConnection, sees_hand: asyncio.Event) -> None:
        seat = level = 0
        with suppress(ConnectionClosed):
            while True:
                heard = decode(await socket.recv(decode=False))
                if heard.type == "hand":
                    sees_hand.set()
                    self._count(heard)
                    if heard.turn and heard.turn.seat == seat:
                        self._turn = socket, heard
                        await self._act_when_due()
                elif heard.type == "cards":
                    seat = heard.seat
                elif heard.type == "error":
                    self.tally.errors[heard.code] += 1
                elif heard.clock and heard.clock.number != level:
                    level = heard.clock.number
                    self.level_heard_at[level] = time.time()

    def _count(self, hand: Heard) -> None:
        if awaited := self._awaited.pop((hand.number, hand.sequence), None):
            sent_at, seats_to_go = awaited
            if seats_to_go > 1:
                self._awaited[hand.number, hand.sequence] = sent_at, seats_to_go - 1
            else:
                self.tally.latencies.append(time.perf_counter() - sent_at)
                self.tally.hands += hand.turn is None

    async def _act_when_due(self) -> None:
        if seconds := self._seconds_between_actions:
            self._keep(asyncio.create_task(self._act_after(seconds)))
        else:
            await self._act()

    async def _act_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self._act()

    async def _act(self) -> None:
        if self._turn and self._seconds_between_actions is not None:
            await self._send_move()

    async def _send_move(self) -> None:
        assert self._turn
        (socket, hand), self._turn = self._turn, None
        self._awaited[hand.number, hand.sequence + 1] = time.perf_counter(), len(self._sockets)
        await socket.send(act(str(next(_request_ids)), hand, move_for(hand)))

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
