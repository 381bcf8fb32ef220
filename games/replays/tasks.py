from games.replays import reviews
from kagitoyna.celery import SLOW_QUEUE, app, every


@app.task(queue=SLOW_QUEUE)
def work(review_id: int, judged: int) -> None:
    reviews.work(review_id, judged)


@app.task
def sweep() -> None:
    reviews.sweep()


every(5, sweep)
