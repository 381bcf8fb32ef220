"""Connections for threads that live long, and database work on behalf of sockets."""

import asyncio
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection, connections

T = TypeVar("T")

PREPARING = {"server_side_binding": True, "prepare_threshold": 5}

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
        connection.close()
        raise


def tend_connection() -> None:
    """Before each job of a thread that lives long."""
    database: Any = connections["default"]
    if database.vendor != "postgresql" or database.in_atomic_block:
        return
    if database.connection is not None and (
        database.connection.closed or (_has_spoken(database) and not database.is_usable())
    ):
        connection.close()


def use_pool() -> None:
    """From here on only a web process's fixed threads use the database: they are its pool."""
    connection.close()


def prepare_statements() -> None:
    """For a process that lives long: planning its short queries takes longer than running them.

    Not behind a pooler, which shows itself by giving the connection a process id of its own.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        is_direct = cursor.fetchone()[0] == connection.connection.info.backend_pid
    connection.close()
    if is_direct:
        connection.settings_dict["OPTIONS"] |= PREPARING


def _has_spoken(database: Any) -> bool:
    """Costs no round trip. PostgreSQL seldom writes to an idle connection but to end it."""
    waiting = select.poll()
    waiting.register(database.connection.fileno(), select.POLLIN)
    return bool(waiting.poll(0))
