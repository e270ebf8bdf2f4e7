from celery import shared_task

from hands.services import archiving

_BUDGET_SECONDS = 5


@shared_task
def archive_hands() -> None:
    """It looks for its own work, so a run that dies or is lost is made up for by the next."""
    if not archiving.archive_due(_BUDGET_SECONDS):
        archive_hands.apply_async(expires=_BUDGET_SECONDS)  # behind whatever else is waiting
