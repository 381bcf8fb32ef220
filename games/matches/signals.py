"""News for the apps above. A crash can lose one, so it may only hurry what a sweep would do."""

from django.db import transaction
from django.dispatch import Signal

match_ended = Signal()  # match_id
result_revised = Signal()  # match_id
seat_connected = Signal()  # match_id, user_id, address


def after_commit(signal: Signal, **arguments: object) -> None:
    transaction.on_commit(lambda: signal.send_robust(None, **arguments))
