from games.replays import reviews
from kagitoyna.celery import app, every


@app.task
def work(review_id: int, judged: int) -> None:
    reviews.work(review_id, judged)


@app.task
def sweep() -> None:
    reviews.sweep()


every(5, sweep)
