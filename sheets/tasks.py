from celery import shared_task

from sheets.services import uploads


@shared_task
def forget_old_uploads() -> None:
    uploads.forget_old()
