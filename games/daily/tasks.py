from games.daily import counting
from kagitoyna.core.celery import app, every, wake
from kagitoyna.core.steps import SECONDS_A_TASK, take


@app.task
def sweep() -> None:
    if take(counting.steps(), SECONDS_A_TASK):
        wake(sweep)


every(5, sweep)
