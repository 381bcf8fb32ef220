from random import SystemRandom

from games.puzzles import mining
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def sweep() -> None:
    if steps.take(mining.supply(SystemRandom()), steps.SECONDS_A_TASK):
        wake(sweep)


every(15, sweep)
