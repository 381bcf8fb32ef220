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
    tend_connection()
    try:
        return work(*args)
    except Error:
        _drop_connection()
        raise


def tend_connection() -> None:
    """Before each job of a thread that lives long."""
    database: Any = connections["default"]
    if database.vendor != "postgresql" or database.in_atomic_block:
        return
    if database.connection is None:
        # It stays out of the pool, so that no crowd of pages can keep a move waiting.
        options = {**database.settings_dict["OPTIONS"], "pool": None}
        database.settings_dict = database.settings_dict | {"OPTIONS": options, "CONN_MAX_AGE": None}
    elif database.connection.closed or (_has_spoken(database) and not database.is_usable()):
        _drop_connection()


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


def _has_spoken(database: Any) -> bool:
    """Costs no round trip. PostgreSQL seldom writes to an idle connection but to end it."""
    waiting = select.poll()
    waiting.register(database.connection.fileno(), select.POLLIN)
    return bool(waiting.poll(0))


def _drop_connection() -> None:
    connection.close()
    # The pool's idle connections may have died too, and a page would pause after finding each.
    if pool := getattr(connections.create_connection("default"), "pool", None):
        pool.check()
