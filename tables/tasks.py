from celery import shared_task

from tables.services import heartbeat, sweeping


@shared_task
def sweep_tables() -> None:
    heartbeat.note_sweep()
    sweeping.sweep()
