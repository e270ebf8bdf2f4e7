"""Many small writes as one: they share a hop to the thread, a statement and a wait for the disk."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from realtime import threads

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batcher(Generic[Item, Answer]):
    """Nothing waits for company: a batch is whatever came while the last was being written."""

    def __init__(self, write_all: Callable[[list[Item]], Answer]) -> None:
        self._write_all = write_all
        self._filling: tuple[list[Item], asyncio.Task[Answer]] | None = None
        self._latest: asyncio.Task[Answer] | None = None

    async def submit(self, item: Item) -> Answer:
        """The answer, or the error, is that of the item's whole batch."""
        if self._filling is None or self._filling[1].done():
            items: list[Item] = []
            self._latest = asyncio.create_task(self._write(items, after=self._latest))
            self._filling = items, self._latest
        items, writing = self._filling
        items.append(item)
        return await asyncio.shield(writing)

    async def _write(self, items: list[Item], after: asyncio.Task[Answer] | None) -> Answer:
        if after and not after.done():
            await asyncio.wait([after])
        self._filling = None
        return await threads.writing.run(self._write_all, items)
