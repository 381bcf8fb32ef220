"""A web process's work, other than moves on sockets, waits in lanes: a few threads, and a queue.

So a crowd of one kind of request waits its turn, and takes no thread or connection from another.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection

from kagitoyna.core import metrics, precedence
from kagitoyna.core.database import reconnecting
from kagitoyna.core.precedence import Rank

T = TypeVar("T")

# How long one job may pause in all for higher work, so that no rank starves.
MOST_PAUSE_SECONDS = {Rank.MOVE: 0, Rank.SEAT: 0.03, Rank.PAGE: 0.1, Rank.SLOW: 0.5}
# Coming back to a table is play too: after this long in the queue it no longer pauses.
SEAT_OVERDUE_SECONDS = 1


class Busy(Exception):
    """The work was never started, so it is safe to ask again."""


class Lane:
    def __init__(self, name: str, rank: Rank, threads: int, room: int, patience: float) -> None:
        """At most `room` jobs wait or run, and none waits for longer than `patience` seconds."""
        self.name, self.rank, self.room, self.patience = name, rank, room, patience
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=f"lane-{name}")
        # Turns are given out by the loop, so no job starts while the loop has sockets to serve.
        self.turns = lru_cache(maxsize=1)(lambda loop: asyncio.Semaphore(threads))
        self.held = 0
        self.waited = metrics.LANE_SECONDS.labels(name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Raises `Busy`. Cancelling it drops work that has not started."""
        if self.held >= self.room:
            raise self._busy()
        loop, arrived = asyncio.get_running_loop(), time.monotonic()
        turns = self.turns(loop)
        self.held += 1
        try:
            with precedence.waiting(self.rank):
                await self._wait_for(turns)
                try:
                    return await loop.run_in_executor(
                        self.threads, self._work, arrived, work, *args
                    )
                finally:
                    turns.release()
        finally:
            self.held -= 1

    async def _wait_for(self, turns: asyncio.Semaphore) -> None:
        try:
            async with asyncio.timeout(self.patience):
                await turns.acquire()
        except TimeoutError:
            raise self._busy() from None

    def _busy(self) -> Busy:
        metrics.TURNED_AWAY.labels(self.name).inc()
        return Busy(self.name)

    def _work(self, arrived: float, work: Callable[..., T], *args: Any) -> T:
        is_overdue = self.rank == Rank.SEAT and time.monotonic() - arrived > SEAT_OVERDUE_SECONDS
        may_pause = 0 if is_overdue else MOST_PAUSE_SECONDS[self.rank]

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
