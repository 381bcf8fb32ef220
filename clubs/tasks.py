"""All that a club does by itself. What is due is in the rows, so a run may be lost or repeated."""

from django.utils import timezone

from clubs import events, reminders, weeks
from kagitoyna.core.celery import app, every


@app.task
def sweep() -> None:
    now = timezone.now()
    for weekly in weeks.due(now):
        weeks.make_next(weekly, now)
    for event in reminders.due(now):
        reminders.send(event, now)
    events.cancel_forgotten(now)


every(60, sweep)
