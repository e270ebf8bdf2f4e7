from celery import shared_task

from cash.services import sweeping


@shared_task
def sweep_cash_games() -> None:
    sweeping.sweep()
