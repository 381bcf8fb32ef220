from typing import Any

from games.replays import accuracy, hints, retrying, reviews
from games.replays.story import Moment
from kagitoyna.core import steps
from kagitoyna.core.celery import app, every, wake


@app.task
def work(review_id: int, judged: int) -> None:
    reviews.work(review_id, judged)


@app.task
def hint(match_id: int, version: int, key: str) -> None:
    hints.answer(match_id, version, key)


@app.task
def verdict(match_id: int, deal: int, number: int, move: dict[str, Any], key: str) -> None:
    retrying.answer(match_id, Moment(deal, number), move, key)


@app.task
def measure_old_reviews() -> None:
    if steps.take(accuracy.measure_old_reviews(), steps.SECONDS_A_TASK):
        wake(measure_old_reviews)


@app.task
def sweep() -> None:
    reviews.sweep()


every(5, sweep)
every(60, measure_old_reviews)
