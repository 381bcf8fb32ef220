from games.scorepads import tidying
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def remove_old_pads() -> None:
    if tidying.remove_old_pads(steps.SECONDS_A_TASK):
        wake(remove_old_pads)


every(3600, remove_old_pads)
