from celery import shared_task

from hands.services import archiving

_BUDGET_SECONDS = 5
# They end before beat starts the next, or under a backlog they would multiply and fill the worker.
_TURNS = 5


@shared_task
def archive_hands(turns: int = _TURNS) -> None:
    """It looks for its own work, so a run that dies or is lost is made up for by the next."""
    if not archiving.archive_due(_BUDGET_SECONDS) and turns > 1:
        # Behind whatever else is waiting.
        archive_hands.apply_async((turns - 1,), expires=_BUDGET_SECONDS)
