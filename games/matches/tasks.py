from datetime import timedelta

from django.utils import timezone

from games.matches import turns
from games.matches.clock import uptime
from games.matches.models import Match
from games.matches.settlement import results
from kagitoyna.core.celery import app, every, wake

# What was due only a moment ago most likely has a task on its way.
SWEEP_SLACK = timedelta(seconds=0.5)


@app.task
def advance(match_id: int) -> None:
    turns.advance(match_id)


@app.task
def sweep() -> None:
    """Pick up whatever is due: people's deadlines, and anything whose wake-up was lost."""
    uptime.beat(uptime.SWEEP)
    uptime.bury_silent_processes()
    ids = Match.objects.values_list("pk", flat=True)
    for match_id in list(ids.filter(ended_at=None, due_at__lte=timezone.now() - SWEEP_SLACK)):
        wake(advance, match_id)
    for match_id in list(results.payable().values_list("pk", flat=True)):
        wake(results.pay, match_id)


every(1, sweep)
