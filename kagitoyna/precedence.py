"""In the embedded site bots share the cores, the GIL and SQLite's lock with people, and yield."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

MOST_YIELD_SECONDS = 0.05
# A person's move takes the GIL many times, and by default may wait 5 ms for it each time.
SWITCH_SECONDS = 0.0005

_spare_cores = threading.Semaphore(max((os.cpu_count() or 1) - 1, 1))
_sharing = threading.Event()
_waiting: list[None] = []


def put_people_first() -> None:
    _sharing.set()
    sys.setswitchinterval(SWITCH_SECONDS)


@contextmanager
def person_waiting() -> Iterator[None]:
    _waiting.append(None)
    try:
        yield
    finally:
        _waiting.pop()


@contextmanager
def spare_core() -> Iterator[None]:
    """For a bot's thinking: it leaves one core free, and neither starts nor ends in a move."""
    if not _sharing.is_set():
        yield
        return
    with _spare_cores:
        _let_people_pass()
        yield
        _let_people_pass()


def _let_people_pass() -> None:
    give_up = time.monotonic() + MOST_YIELD_SECONDS
    while _waiting and time.monotonic() < give_up:
        time.sleep(0.002)
