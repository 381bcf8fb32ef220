from games.rooms import tidying
from kagitoyna.celery import app, every


@app.task
def free_forgotten_seats() -> None:
    tidying.free_forgotten_seats()


@app.task
def remove_old_rows() -> None:
    tidying.remove_old_rows()


every(30, free_forgotten_seats)
every(3600, remove_old_rows)
