from games.profiles import renaming
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def rename(user_id: int) -> None:
    if steps.take(renaming.steps(user_id), steps.SECONDS_A_TASK):
        wake(rename, user_id)


@app.task
def sweep() -> None:
    renaming.sweep()


every(60, sweep)
