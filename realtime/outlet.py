"""The way out to one socket."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

import msgspec

_MAX_QUEUED_MESSAGES = 256


class Closing(IntEnum):
    """Why the server closes a socket. A client should come back after all but ``FORBIDDEN``."""

    UNAVAILABLE = 1013
    FORBIDDEN = 4403
    TOO_SLOW = 4408
    TOO_FAST = 4429


def encode(message: object) -> str:
    return msgspec.json.encode(message).decode()


class Outlet:
    """Sending never waits, so a socket that stops reading holds up nobody: it is closed."""

    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.closed = False
        self._send = send
        self._queue: asyncio.Queue[str | Closing] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())

    def send(self, text: str) -> None:
        if self._queue.qsize() >= _MAX_QUEUED_MESSAGES:
            self.close(Closing.TOO_SLOW)
        if not self.closed:
            self._queue.put_nowait(text)

    def send_error(self, code: str, message: str, **details: object) -> None:
        self.send(encode({"type": "error", "code": code, "message": message, **details}))

    def close(self, reason: Closing) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait(reason)

    def abandon(self) -> None:
        self.closed = True
        self._writer.cancel()

    async def _write(self) -> None:
        # The peer can vanish at any moment; its consumer is told, and cleans up.
        with suppress(OSError, RuntimeError):
            while isinstance(item := await self._queue.get(), str):
                await self._send({"type": "websocket.send", "text": item})
            await self._send({"type": "websocket.close", "code": int(item)})
