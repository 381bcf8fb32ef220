from accounts import guesses
from kagitoyna.core.celery import app, every


@app.task
def forget_old_guesses() -> None:
    guesses.forget_old()


every(3600, forget_old_guesses)
