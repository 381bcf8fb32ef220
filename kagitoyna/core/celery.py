"""The Celery app. Rows say what is due; a task is only a wake-up, safe to run twice or never."""

import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import transaction

from kagitoyna.core.database import tend_connection

SLOW_QUEUE = "slow"
MOST_SEND_DELAY = 10

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kagitoyna.settings")
logger = logging.getLogger(__name__)

app = Celery("kagitoyna")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

# A broker that hangs holds up this thread, and no move.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="wake")


def every(seconds: float, task: Any) -> None:
    """Put a task on the schedule. A run that could not start before the next few is dropped."""
    app.add_periodic_task(seconds, task.s(), name=task.name, expires=max(seconds * 2, 5))


def wake(task: Any, *args: object, after: float = 0) -> None:
    """Send a task once the transaction commits. With the broker down, a sweep does its work."""
    name = task if isinstance(task, str) else task.name

    def send_if_fresh(committed: float) -> None:
        waited = time.monotonic() - committed
        if waited < MOST_SEND_DELAY:
            send(name, args, countdown=after - waited if after > waited else None)

    def hand_over() -> None:
        if settings.EMBEDDED:
            send_if_fresh(time.monotonic())
        else:
            _sender.submit(send_if_fresh, time.monotonic())

    transaction.on_commit(hand_over)


def send(name: str, args: Any, **options: Any) -> None:
    try:
        app.send_task(name, args, ignore_result=True, retry=False, **options)
    except Exception as error:
        logger.warning("Could not send %s: %r", name, error)


@signals.task_prerun.connect
def _before_task(**details: Any) -> None:
    tend_connection()
