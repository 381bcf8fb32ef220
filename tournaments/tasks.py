"""Wake-ups for `running.progress`. The sweeps find from the rows whatever one missed."""

from django.db.models import F
from django.utils import timezone

from kagitoyna.core.celery import app, every
from tournaments import store
from tournaments.models import Table
from tournaments.running import progress, repeating

# Long enough for a writer that is waiting for SQLite to notice that it is free.
SECONDS_BETWEEN_STEPS = 0.12


@app.task
def advance(tournament_id: int) -> None:
    if progress.advance(tournament_id):
        store.hurry(tournament_id, after=SECONDS_BETWEEN_STEPS)


@app.task
def sweep() -> None:
    for tournament_id in list(progress.due(timezone.now()).values_list("pk", flat=True)):
        store.hurry(tournament_id)


@app.task
def sweep_rulings() -> None:
    """A result can be revised long after its tournament has ended."""
    unseen = Table.objects.filter(match__result_revision__gt=F("seen_revision"))
    for tournament_id in set(unseen.values_list("round__tournament_id", flat=True)):
        store.hurry(tournament_id)


@app.task
def sweep_series() -> None:
    now = timezone.now()
    for series_id in list(repeating.due(now).values_list("pk", flat=True)):
        repeating.make_next(series_id, now)


every(2, sweep)
every(15, sweep_series)
every(60, sweep_rulings)
