from games.rooms import matchmaking, tidying
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def free_forgotten_seats() -> None:
    tidying.free_forgotten_seats()


@app.task
def settle_rooms() -> None:
    matchmaking.settle()


@app.task
def remove_old_rows() -> None:
    if tidying.remove_old_rows(steps.SECONDS_A_TASK):
        wake(remove_old_rows)


every(3, settle_rooms)
every(30, free_forgotten_seats)
every(3600, remove_old_rows)
