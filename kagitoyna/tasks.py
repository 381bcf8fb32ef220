from django.core.cache import cache

from kagitoyna.core.celery import app


@app.task
def answer(key: str) -> None:
    """Shows `doctor` that a worker serves the queue that this was sent to."""
    cache.set(key, True, 60)
