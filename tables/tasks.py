from celery import shared_task

from tables.services import sweeping


@shared_task
def sweep_tables() -> None:
    sweeping.sweep()
