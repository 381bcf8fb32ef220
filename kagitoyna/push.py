"""Sending to sockets from any thread or process. A lost push is made good by a resync."""

import asyncio
import logging
import os
import threading
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from kagitoyna.metrics import LOST_PUSHES

EVERYONE = "everyone"

logger = logging.getLogger(__name__)

# By process id, because a forked worker inherits the loop without its thread.
_loops: dict[int, asyncio.AbstractEventLoop] = {}


def use_running_loop() -> None:
    """The in-memory layer wakes a socket only when the send runs on the socket's own loop."""
    _loops[os.getpid()] = asyncio.get_running_loop()


def send(group: str, message: dict[str, Any]) -> None:
    """Send once the transaction commits, without waiting for the delivery."""
    transaction.on_commit(
        lambda: asyncio.run_coroutine_threadsafe(_deliver(group, message), _loop())
    )


def poke(group: str, topic: str) -> None:
    """Fire `live:<topic>` on the pages in `group`, which then fetch what changed."""
    send(group, {"type": "forward", "frame": {"poke": topic}})


def send_to_page(user_id: int, url: str) -> None:
    """Take a person's open live pages to `url`."""
    send(user_group(user_id), {"type": "forward", "frame": {"goto": url}})


def close_sockets(user_id: int, session_key: str | None = None) -> None:
    """Close one login's sockets, or all of the person's."""
    send(user_group(user_id), {"type": "shut", "session": session_key})


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


async def _deliver(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message)
    except Exception as error:
        LOST_PUSHES.inc()
        logger.warning("A push to %s was lost: %r", group, error)


def _loop() -> asyncio.AbstractEventLoop:
    loop = _loops.get(os.getpid())
    if loop is None or loop.is_closed():
        loop = _loops[os.getpid()] = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
