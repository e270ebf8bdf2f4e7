from celery import shared_task
from celery.worker import state

from backups import daily


@shared_task
def back_up_daily() -> None:
    # Ctrl-C would otherwise wait for the whole of a big one.
    daily.back_up_if_due(is_stopping=lambda: state.should_stop is not None)
