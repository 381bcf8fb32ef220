from games.replays import hints, reviews
from kagitoyna.core.celery import app, every


@app.task
def work(review_id: int, judged: int) -> None:
    reviews.work(review_id, judged)


@app.task
def hint(match_id: int, version: int, key: str) -> None:
    hints.answer(match_id, version, key)


@app.task
def sweep() -> None:
    reviews.sweep()


every(5, sweep)
