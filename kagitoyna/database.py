"""Connections for threads that live long, and database work on behalf of sockets."""

import asyncio
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error, connection, connections

T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="socket-db")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """So that a socket blocks neither the loop nor the other sockets."""
    return await asyncio.get_running_loop().run_in_executor(_threads, reconnecting, work, *args)


def reconnecting(work: Callable[..., T], *args: Any) -> T:
    """For a thread that keeps its connection: a broken one is dropped, and the next call is new."""
    drop_dead_connection()
    try:
        return work(*args)
    except Error:
        connection.close()
        raise


def drop_dead_connection() -> None:
    """Costs no round trip: PostgreSQL writes to an idle connection only to end it."""
    database: Any = connections["default"]
    if database.vendor != "postgresql" or database.connection is None or database.in_atomic_block:
        return
    if not database.connection.closed:
        waiting = select.poll()
        waiting.register(database.connection.fileno(), select.POLLIN)
        if not waiting.poll(0) or database.is_usable():
            return
    database.close()
    if database.pool:
        # Its idle connections died too, and the pool would pause after finding each.
        database.pool.check()


def use_pool() -> None:
    """Under ASGI each request has a new thread, so a kept connection would never be used again."""
    if not settings.EMBEDDED:
        connection.close()
        pool = {
            "min_size": 2,
            "max_size": settings.DATABASE_POOL,
            "timeout": 10,
            # Giving up after a second and starting afresh, instead of backing off for minutes.
            "reconnect_timeout": 1,
            "reconnect_failed": lambda pool: pool.check(),
        }
        connection.settings_dict["OPTIONS"]["pool"] = pool
        connection.settings_dict.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=True)
