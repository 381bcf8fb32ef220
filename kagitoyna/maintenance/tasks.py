from kagitoyna.core.celery import app, every
from kagitoyna.maintenance import notice


@app.task
def spread() -> None:
    """For a change that the command made, or that Redis missed."""
    notice.spread()


every(2, spread)
