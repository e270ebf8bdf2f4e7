"""A real Celery worker and beat, as threads of the web process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import beat
from celery.worker import state

from config.celery import app


@contextmanager
def celery_threads() -> Iterator[None]:
    # The in-memory broker is polled, and Celery's defaults would make a task seconds late.
    app.conf.update(
        CELERY_BROKER_TRANSPORT_OPTIONS={"polling_interval": 0.2},
        CELERY_WORKER_PREFETCH_MULTIPLIER=0,
        CELERY_WORKER_TIMER_PRECISION=0.1,
        CELERY_WORKER_ENABLE_REMOTE_CONTROL=False,
    )
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=2,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    working = threading.Thread(target=worker.start, name="celery-worker", daemon=True)
    scheduler = beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    working.start()
    scheduler.start()
    try:
        yield
    finally:
        state.should_stop = 0  # the worker's exit code; None means "go on"
        scheduler.stop()
        working.join(timeout=10)
        state.should_stop = None
