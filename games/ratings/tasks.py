from games.ratings import steps
from kagitoyna.core.celery import app, every, wake
from kagitoyna.core.steps import SECONDS_A_TASK, take


@app.task
def sweep() -> None:
    if take(steps.catch_up(), SECONDS_A_TASK):
        wake(sweep)


every(10, sweep)
