"""Baseline: bare uvicorn that sends a real hand's messages to nine sockets, and nothing else."""

import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import django
import uvicorn


@dataclass
class Room:
    sends: list[Any] = field(default_factory=list)
    number: int = 1
    sequence: int = 0


def one_hand_of_messages() -> list[str]:
    django.setup()
    from benchmarks.harness.client import decode
    from benchmarks.load.bots import move_for
    from benchmarks.load.crowd import SEATS
    from engine.cards import DECK
    from engine.stakes import Setup, Stakes
    from realtime.outlet import encode
    from tables.live.messages import hand_message
    from tables.models import Action
    from tables.state import HandSeat, HandStart, HandState

    seats = tuple(HandSeat(number, number, 60, False) for number in range(1, SEATS + 1))
    start = HandStart(Setup(Stakes(25, 50), (10**8,) * SEATS), seats, SEATS, 300, 1.8e9)
    hand = HandState.dealt(1, 0, start, DECK, b"", {seat.number: "Player 1000" for seat in seats})
    texts = [encode(hand_message(hand, 0))]
    while options := hand.play.options():
        move, told = move_for(decode(texts[-1])), len(hand.play.log)
        hand = hand.after(Action(sequence=len(texts), kind=move, position=options.player, at=1.8e9))
        texts.append(encode(hand_message(hand, told)))
    return [text.replace('"number":0', '"number":%d') for text in texts]


def main() -> None:
    texts, rooms = one_hand_of_messages(), defaultdict[str, Room](Room)

    async def tell(sends: list[Any], text: str) -> None:
        for send in sends:
            await send({"type": "websocket.send", "text": text})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        if scope["type"] == "http":
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": b"ok"})
            return
        await send({"type": "websocket.accept"})
        room = rooms[scope["path"]]
        room.sends.append(send)
        await tell([send], f'{{"type":"cards","seat":{len(room.sends)}}}')
        await tell([send], texts[0] % 1)
        while (await receive())["type"] == "websocket.receive":
            room.sequence += 1
            await tell(room.sends, texts[room.sequence] % room.number)
            if room.sequence == len(texts) - 1:
                room.number, room.sequence = room.number + 1, 0
                await tell(room.sends, texts[0] % room.number)

    port = int(sys.argv[-1])
    uvicorn.run(
        application, port=port, lifespan="off", log_level="error", ws_per_message_deflate=False
    )


if __name__ == "__main__":
    main()
