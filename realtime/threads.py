"""Database threads for the event loop, apart from those that serve pages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThreads:
    """Each thread keeps its connection open, and gets a new one after any database error."""

    def __init__(self, name: str, *, on_sqlite: int, on_postgresql: int) -> None:
        self.failures = 0
        self._name = name
        self._sizes = {"sqlite": on_sqlite, "postgresql": on_postgresql}
        self._executor: ThreadPoolExecutor | None = None
        self._connections: list[BaseDatabaseWrapper] = []

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # Refusals are worded in the thread, and an executor does not carry the caller's context.
        language = translation.get_language() or settings.LANGUAGE_CODE

        def guarded() -> T:
            translation.activate(language)
            try:
                return work(*args, **kwargs)
            except Error:
                self.failures += 1
                connection.close()
                raise

        if self._executor is None:
            self._executor = ThreadPoolExecutor(
                self._sizes[connection.vendor],
                self._name,
                initializer=lambda: self._connections.append(connections["default"]),
            )
        return await asyncio.get_running_loop().run_in_executor(self._executor, guarded)

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown()
            self._executor = None
        while self._connections:
            orphan = self._connections.pop()
            orphan.inc_thread_sharing()
            orphan.close()


# SQLite has one writer at a time: a second thread would only sleep on its lock.
writing = DatabaseThreads("writing", on_sqlite=1, on_postgresql=3)
reading = DatabaseThreads("reading", on_sqlite=2, on_postgresql=2)
# Alone, so that a busy site is never mistaken for one that is down.
heartbeat = DatabaseThreads("heartbeat", on_sqlite=1, on_postgresql=1)
