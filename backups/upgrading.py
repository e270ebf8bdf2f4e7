"""Bringing the database up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection

from accounts.management.site_command import require_database

_SCHEMA_LOCK = int.from_bytes(b"kareta")


def upgrade() -> None:
    require_database()
    with schema_lock():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Several web processes may start at once."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_SCHEMA_LOCK])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [_SCHEMA_LOCK])
