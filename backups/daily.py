"""The daily backup. It has no hour: a laptop may be on for only some evenings."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout

from backups import contents, folder, sequences
from backups.errors import BackupError
from backups.folder import Occasion
from backups.making import make_backup

logger = logging.getLogger(__name__)

# Under a day, so that an evening which starts earlier than the last still gets one.
_INTERVAL = timedelta(hours=20)
# Play always adds rows, but a new password or address only changes one.
_INTERVAL_WHILE_IDLE = timedelta(days=7)
_RETRY_AFTER_SECONDS = 3600
_REST_SECONDS = 0.005


class _Interrupted(Exception):
    pass


@dataclass
class _Retry:
    """In memory, since a full disk is the usual reason for it."""

    not_before: float = 0


_retry = _Retry()


def back_up_if_due(is_stopping: Callable[[], bool] = lambda: False) -> None:
    if not (settings.DATA_FOLDER and settings.DAILY_BACKUPS) or time.time() < _retry.not_before:
        return
    try:
        if _is_due():
            # A big one may still be under way when the next sweep comes.
            lock = FileLock(folder.prepared() / "daily.lock", blocking=False)
            with suppress(Timeout, _Interrupted), lock:
                if _is_due():
                    _back_up(is_stopping)
    except (BackupError, OSError) as error:
        _retry.not_before = time.time() + _RETRY_AFTER_SECONDS
        logger.warning("No daily backup; trying again in an hour. %s", str(error))


def _is_due() -> bool:
    last = folder.newest(Occasion.DAILY)
    if last is None:
        return contents.holds_data()
    age = timezone.now() - last.made_at
    return age >= _INTERVAL and (
        age >= _INTERVAL_WHILE_IDLE or sequences.last_ids() != last.last_ids
    )


def _back_up(is_stopping: Callable[[], bool]) -> None:
    def make_way() -> None:
        if is_stopping():
            raise _Interrupted
        time.sleep(_REST_SECONDS)  # the tables may be in this process

    path = folder.new_path(Occasion.DAILY)
    make_backup(path, between_batches=make_way)
    folder.rotate(Occasion.DAILY, path, settings.DAILY_BACKUPS)
