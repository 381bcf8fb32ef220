"""The Celery app. Rows say what is due; a task is only a wake-up, safe to run twice or never."""

import logging
import os
from typing import Any

from celery import Celery
from django.db import transaction

SLOW_QUEUE = "slow"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kagitoyna.settings")
logger = logging.getLogger(__name__)

app = Celery("kagitoyna")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def every(seconds: float, task: Any) -> None:
    """Put a task on the schedule. A run that could not start before the next few is dropped."""
    app.add_periodic_task(seconds, task.s(), name=task.name, expires=max(seconds * 2, 5))


def wake(task: Any, *args: object, after: float = 0) -> None:
    """Send a task once the transaction commits. With the broker down, a sweep does its work."""

    def send() -> None:
        try:
            app.send_task(
                task if isinstance(task, str) else task.name,
                args,
                queue=getattr(task, "queue", None),
                countdown=after if after > 0 else None,
                ignore_result=True,
                retry=False,
            )
        except Exception as error:
            logger.warning("Could not send %s: %r", task, error)

    transaction.on_commit(send)
