from celery import shared_task

from cash.services import running


@shared_task
def sweep_cash_games() -> None:
    running.sweep()
