"""Who goes first in a process: moves, then taking a seat, then pages, then slow work and bots.

They all share the GIL and the cores, so lower work pauses while higher work is waiting.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import IntEnum

MOST_YIELD_SECONDS = 0.05
# A person's move takes the GIL many times, and by default may wait 5 ms for it each time.
SWITCH_SECONDS = 0.0005


class Rank(IntEnum):
    MOVE = 0
    SEAT = 1
    PAGE = 2
    SLOW = 3


_spare_cores = threading.Semaphore(max((os.cpu_count() or 1) - 1, 1))
_sharing = threading.Event()
# For each rank, when each piece of unfinished work arrived, the oldest first.
_waiting: list[dict[object, float]] = [{} for _ in Rank]
_lock = threading.Lock()
_passed = threading.Condition(_lock)


def put_people_first() -> None:
    _sharing.set()
    sys.setswitchinterval(SWITCH_SECONDS)


@contextmanager
def waiting(rank: Rank) -> Iterator[None]:
    """Around work that somebody is waiting for, its time in a queue included."""
    ticket, others = object(), _waiting[rank]
    with _lock:
        others[ticket] = time.time()
    try:
        yield
    finally:
        with _lock:
            del others[ticket]
            if not others:
                _passed.notify_all()


def person_waiting() -> AbstractContextManager[None]:
    return waiting(Rank.MOVE)


def waiting_since(*ranks: Rank) -> float | None:
    """When the oldest unfinished work of these ranks arrived."""
    with _lock:
        firsts = [next(iter(_waiting[rank].values())) for rank in ranks if _waiting[rank]]
    return min(firsts, default=None)


def is_outranked(rank: Rank) -> bool:
    return any(_waiting[:rank])


def give_way(rank: Rank, most_seconds: float) -> float:
    """Pause while higher work is waiting. Returns the seconds that it took."""
    if most_seconds <= 0 or not is_outranked(rank):
        return 0
    began = time.monotonic()
    with _lock:
        _passed.wait_for(lambda: not is_outranked(rank), most_seconds)
    return time.monotonic() - began


@contextmanager
def spare_core() -> Iterator[None]:
    """For a bot's thinking: it leaves one core free, and neither starts nor ends in a move."""
    if not _sharing.is_set():
        yield
        return
    with _spare_cores:
        give_way(Rank.SEAT, MOST_YIELD_SECONDS)
        yield
        give_way(Rank.SEAT, MOST_YIELD_SECONDS)


def step_back() -> None:
    """Give the calling thread, and those it starts, only the CPU time that others leave."""
    # Elsewhere the priority is the whole process's.
    if sys.platform == "linux":
        os.nice(19)
