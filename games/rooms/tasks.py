from games.rooms import seating, tidying
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def free_forgotten_seats() -> None:
    tidying.free_forgotten_seats()


@app.task
def start_held_rooms() -> None:
    seating.start_held_rooms()


@app.task
def remove_old_rows() -> None:
    if tidying.remove_old_rows(steps.SECONDS_A_TASK):
        wake(remove_old_rows)


every(3, start_held_rooms)
every(30, free_forgotten_seats)
every(3600, remove_old_rows)
