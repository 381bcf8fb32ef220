"""News for the apps above. A crash can lose one, so it may only hurry what a sweep would do."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal

match_ended = Signal()  # match_id
result_revised = Signal()  # match_id
seat_connected = Signal()  # match_id, user_id, address
match_paid = Signal()  # match_id

# Questions, each of which one app above answers at once.
asking_ratings = Signal()  # user_ids, game; gives each one's rating in words
asking_who_walked_out = Signal()  # match; gives the seats


def after_commit(signal: Signal, **arguments: object) -> None:
    transaction.on_commit(lambda: signal.send_robust(None, **arguments))


def ask(signal: Signal, **arguments: object) -> Any:
    return next((answer for _receiver, answer in signal.send(None, **arguments)), None)
