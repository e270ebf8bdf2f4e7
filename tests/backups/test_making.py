import errno
import os
import shutil
import threading
from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessLog
from django.db import connection
from django.utils import timezone

from accounts.management.site_command import is_out_of_date
from accounts.services import wallets
from backups import daily, file_format, making, tasks
from backups.upgrading import upgrade
from tests.backups.commands import backups_in, refusal, run
from tests.helpers.games import people


def rows(path, table):
    columns = file_format.verify(path).columns[table]
    batches = (batch for batch in file_format.read_batches(path) if batch.table == table)
    return [dict(zip(columns, row, strict=True)) for batch in batches for row in batch.rows]


@pytest.fixture
def full_disk(monkeypatch):
    def fill():
        usage = shutil.disk_usage(".")._replace(free=making.SPARE_BYTES - 1)
        monkeypatch.setattr(making.shutil, "disk_usage", lambda folder: usage)

    return fill


@pytest.fixture
def calendar():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def test_a_backup_is_of_one_moment_and_holds_no_writer_up(data_folder, owner, member):
    def pay():
        wallets.grant(owner, member, 1, "Meanwhile", key=str(len(payments)))
        payments.append(1)
        connection.close()

    def pay_from_another_connection():
        (thread := threading.Thread(target=pay)).start()
        thread.join()

    payments = []
    making.make_backup(path := data_folder / "file", between_batches=pay_from_another_connection)
    assert len(payments) > 5
    assert len(rows(path, "accounts_transfer")) == 2
    balances = sorted(row["balance"] for row in rows(path, "accounts_chipaccount"))
    assert balances == [-20_000, 10_000, 10_000]


def test_a_backup_is_private_and_overwrites_nothing(data_folder, owner, tmp_path):
    assert str(data_folder / "backups") in run("backup")
    (path,) = backups_in(data_folder)
    assert path.stat().st_mode & 0o077 == path.parent.stat().st_mode & 0o077 == 0
    assert file_format.verify(path).secret_key is None  # the tests' key is not the folder's
    assert "exists already" in refusal("backup", path)
    assert "No such file" in refusal("backup", tmp_path / "no folder" / "file")
    run("backup", tmp_path)
    assert len(list(tmp_path.glob("backup-*.kareta"))) == 1


def test_a_site_without_accounts_gets_no_backup(data_folder):
    assert "nothing to back up" in refusal("backup")
    tasks.back_up_daily()
    assert backups_in(data_folder) == []


def test_each_evening_of_play_gets_a_backup_and_the_last_few_are_kept(
    data_folder, club, calendar, settings
):
    settings.DAILY_BACKUPS = 2
    for hours_off in (0, 23, 72):
        calendar.shift(timedelta(hours=hours_off))
        for _ in range(2):
            people(club, 1)
            tasks.back_up_daily()
    assert [len(rows(path, "accounts_member")) for path in backups_in(data_folder)] == [4, 6]


def test_a_backup_from_a_clock_that_ran_ahead_does_not_rotate_the_others_away(
    data_folder, owner, calendar
):
    for days in (0, 365, -357):
        calendar.shift(timedelta(days=days))
        daily.back_up_if_due()
    made = backups_in(data_folder)
    assert len(made) == 3
    calendar.shift(timedelta(minutes=1))
    daily.back_up_if_due()
    assert backups_in(data_folder) == made


def test_an_idle_site_is_backed_up_only_weekly(
    data_folder, owner, calendar, django_assert_num_queries
):
    daily.back_up_if_due()
    with django_assert_num_queries(0):
        daily.back_up_if_due()
    counts = []
    for _ in range(4):
        calendar.shift(timedelta(days=2))
        daily.back_up_if_due()
        counts.append(len(backups_in(data_folder)))
    assert counts == [1, 1, 1, 2]


@pytest.mark.parametrize("how_full", ["nearly", "quite"])
def test_a_full_disk_costs_no_older_backup(
    data_folder, club, calendar, settings, full_disk, monkeypatch, caplog, how_full
):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    settings.DAILY_BACKUPS = 1
    daily.back_up_if_due()
    older = backups_in(data_folder)
    calendar.shift(timedelta(days=8))
    if how_full == "nearly":
        full_disk()
    else:
        monkeypatch.setattr(making.os, "fsync", no_space)
    for _ in range(2):
        daily.back_up_if_due()
    assert backups_in(data_folder) == older
    assert caplog.text.count("No daily backup") == 1

    monkeypatch.undo()
    calendar.shift(timedelta(hours=1))
    daily.back_up_if_due()
    assert backups_in(data_folder) > older


def test_a_site_that_stops_does_not_wait_for_its_daily_backup(data_folder, owner):
    daily.back_up_if_due(is_stopping=lambda: True)
    assert backups_in(data_folder) == []


@pytest.fixture
def out_of_date(data_folder):
    run("migrate", "axes", "0006", "--no-backup")
    yield
    upgrade(backup=False)


def test_a_migration_of_an_empty_site_or_of_nothing_takes_no_backup(
    out_of_date, data_folder, request
):
    upgrade()
    request.getfixturevalue("owner")
    upgrade()
    assert backups_in(data_folder) == []


def test_a_migration_waits_for_its_backup(out_of_date, data_folder, owner, full_disk, monkeypatch):
    run("migrate", "--plan")
    full_disk()
    assert "kareta migrate --no-backup" in refusal("migrate")
    assert is_out_of_date()
    assert backups_in(data_folder) == []

    monkeypatch.undo()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO axes_accesslog (user_agent, http_accept, path_info, attempt_time) "
            "VALUES ('', '', '', '2026-01-02') RETURNING id"
        )
        ((given,),) = cursor.fetchall()
        cursor.execute("DELETE FROM axes_accesslog")
    upgrade()
    (path,) = backups_in(data_folder, "before-migration")
    assert "session_hash" not in file_format.verify(path).columns["axes_accesslog"]
    assert AccessLog.objects.create().pk > given  # although SQLite has rebuilt the table
