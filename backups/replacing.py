"""Putting a new database in place of the site's, whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.db import connection, transaction

from backups import contents
from backups.making import sync_to_disk


def empty_replacement() -> AbstractContextManager[None]:
    """Inside, the connection is to an empty database. It becomes the site's if all goes well."""
    return _in_one_transaction() if connection.vendor == "postgresql" else _in_another_file()


def copy_sqlite_files(target: Path) -> None:
    connection.close()
    for file, copy in zip(_files(_sqlite_file()), _files(target), strict=True):
        if file.exists():
            shutil.copy(file, copy)
            sync_to_disk(copy)


@contextmanager
def _in_one_transaction() -> Iterator[None]:
    with transaction.atomic():
        tables = contents.quoted(contents.MIGRATIONS_TABLE, *contents.own_tables())
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE IF EXISTS {tables} CASCADE")
        yield


@contextmanager
def _in_another_file() -> Iterator[None]:
    database = _sqlite_file()
    new = database.with_name("restoring.sqlite3")
    _remove(_files(new))
    new.touch(mode=0o600)
    try:
        with _connected_to(new):
            with connection.cursor() as cursor:
                # Until it has the database's name, a crash can spoil nothing.
                cursor.execute("PRAGMA journal_mode=MEMORY")
                cursor.execute("PRAGMA synchronous=OFF")
                cursor.execute("PRAGMA cache_size=-50000")
            yield
        sync_to_disk(new)
        _remove(_files(database)[1:])  # SQLite would replay the old log into the new file
        new.replace(database)
        sync_to_disk(database.parent)
    finally:
        _remove(_files(new))


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    connection.close()
    name, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name


def _sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


def _remove(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
