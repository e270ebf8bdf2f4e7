import sqlite3
from contextlib import closing

import msgspec
import pytest
from django.apps import apps

from backups import file_format
from tests.backups.commands import KEPT_BACKUP, refusal, run

WHOLE = KEPT_BACKUP.read_bytes()


@pytest.fixture
def verdict_on(tmp_path):
    """No database is in reach here, so a refusal has touched none."""

    def verdict(content):
        (path := tmp_path / "file").write_bytes(content)
        return refusal("restore", path, "--replace")

    return verdict


def test_a_sound_file_can_be_checked_alone():
    assert "is sound: made on 2026-01-02 at 19:00 UTC" in run("restore", KEPT_BACKUP, "--check")


def test_a_file_cut_short_or_added_to_is_refused(verdict_on):
    for content in (WHOLE[:30], WHOLE[:5000], WHOLE[:-32], WHOLE[:-1], WHOLE + b"\n"):
        assert "damaged or cut short" in verdict_on(content)


def test_one_flipped_bit_anywhere_is_refused(verdict_on):
    for at in (*range(0, 32, 3), *range(32, len(WHOLE), 499), len(WHOLE) - 1):
        flipped = bytearray(WHOLE)
        flipped[at] ^= 1
        assert ("damaged" if at > 23 else "not a Kareta backup") in verdict_on(flipped)


def test_other_files_are_named_for_what_they_are(verdict_on, tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.execute("CREATE TABLE anything (id)")
    assert "is a database, not a backup" in verdict_on((tmp_path / "database").read_bytes())
    assert "not a Kareta backup" in verdict_on(b"")
    assert "No such file" in refusal("restore", tmp_path / "missing")
    assert "Cannot read" in refusal("restore", tmp_path)


def test_a_newer_karetas_backup_asks_for_an_upgrade(verdict_on):
    assert "format 2, from a newer Kareta" in verdict_on(WHOLE.replace(b"format 1", b"format 2"))
    header = file_format.read_header(KEPT_BACKUP)
    migrations = [*header.migrations, ("omaha", "0001_initial")]
    newer = msgspec.structs.replace(header, kareta_version="9.0", migrations=migrations)
    assert "from a newer Kareta (9.0)" in verdict_on(b"".join(file_format.encode(newer, [])))


def test_every_table_and_kind_of_column_is_one_that_a_backup_carries():
    """A duration, for one, is a number in SQLite and would need a spelling in both directions."""
    carried = ("Auto", "Integer", "Boolean", "Char", "Slug", "Text", "Binary", "JSON", "Float")
    carried += ("Decimal", "Date", "Time", "UUID", "IPAddress")
    for model in apps.get_models(include_auto_created=True):
        assert model._meta.db_table.startswith((f"{model._meta.app_label}_", "django_"))
        for field in model._meta.concrete_fields:
            kind = field.get_internal_type().removesuffix("Field")
            assert field.is_relation or kind.endswith(carried), field
