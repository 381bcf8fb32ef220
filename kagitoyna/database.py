"""Database work on behalf of sockets, which must not block the loop or each other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="socket-db")


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, reconnecting, work, *args)


def reconnecting(work: Callable[..., T], *args: Any) -> T:
    """For a thread that keeps its connection: a broken one is dropped, and the next call is new."""
    try:
        return work(*args)
    except Error:
        connection.close()
        raise
