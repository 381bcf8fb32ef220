"""A web process's work, other than moves on sockets, waits in lanes: a few threads, and a queue.

So a crowd of one kind of request waits its turn, and takes no thread or connection from another.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection

from kagitoyna import metrics, precedence
from kagitoyna.database import reconnecting
from kagitoyna.precedence import Rank

T = TypeVar("T")

# How long one job may pause in all for higher work, so that no rank starves.
MOST_PAUSE_SECONDS = {Rank.MOVE: 0, Rank.SEAT: 0.03, Rank.PAGE: 0.1, Rank.SLOW: 0.5}


class Busy(Exception):
    """The work was never started, so it is safe to ask again."""


class Lane:
    def __init__(self, name: str, rank: Rank, threads: int, room: int, patience: float) -> None:
        """At most `room` jobs wait or run, and none waits for longer than `patience` seconds."""
        self.name, self.rank, self.room, self.patience = name, rank, room, patience
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=f"lane-{name}")
        self.held = 0
        self.waited = metrics.LANE_SECONDS.labels(name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Raises `Busy`. Cancelling it drops work that has not started."""
        if self.held >= self.room:
            raise self._busy()
        self.held += 1
        try:
            with precedence.waiting(self.rank):
                job = self.threads.submit(self._work, time.monotonic(), work, *args)
                # A job that has started cannot be cancelled.
                timer = asyncio.get_running_loop().call_later(self.patience, job.cancel)
                try:
                    return await asyncio.wrap_future(job)
                finally:
                    timer.cancel()
        except asyncio.CancelledError:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            raise self._busy() from None
        finally:
            self.held -= 1

    def _busy(self) -> Busy:
        metrics.TURNED_AWAY.labels(self.name).inc()
        return Busy(self.name)

    def _work(self, arrived: float, work: Callable[..., T], *args: Any) -> T:
        may_pause = MOST_PAUSE_SECONDS[self.rank]

        def give_way(
            execute: Callable[..., Any], sql: str, params: Any, many: bool, of: Any
        ) -> Any:
            nonlocal may_pause
            # In a transaction it may hold the very lock that a move is waiting for.
            if not of["connection"].in_atomic_block:
                may_pause -= precedence.give_way(self.rank, may_pause)
            return execute(sql, params, many, of)

        may_pause -= precedence.give_way(self.rank, may_pause)
        self.waited.observe(time.monotonic() - arrived)
        with connection.execute_wrapper(give_way):
            return reconnecting(work, *args)


def _threads(tenths: int) -> int:
    """Each thread keeps a connection to the database."""
    return max(1, settings.DATABASE_POOL * tenths // 10)


POSTED_MOVES = Lane("posted-moves", Rank.MOVE, _threads(1), room=200, patience=5)
SEATS = Lane("seats", Rank.SEAT, _threads(2), room=1000, patience=15)
# For sockets that were let in, so their number bounds it.
PRESENCE = Lane("presence", Rank.SEAT, _threads(1), room=100_000, patience=60)
PAGES = Lane("pages", Rank.PAGE, _threads(2), room=500, patience=10)
HINTS = Lane("hints", Rank.PAGE, _threads(1), room=100, patience=5)
CHECKS = Lane("checks", Rank.PAGE, 1, room=20, patience=5)
PASSWORDS = Lane("passwords", Rank.SLOW, _threads(1), room=150, patience=45)
SLOW = Lane("slow", Rank.SLOW, _threads(2), room=100, patience=15)
