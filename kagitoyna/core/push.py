"""Sending to sockets from any thread or process. A lost push is made good by a resync."""

import asyncio
import logging
import os
import threading
import time
from typing import Any

from channels.layers import get_channel_layer
from django.core.cache import cache
from django.db import transaction

from kagitoyna.core.metrics import LOST_PUSHES

# Every socket is in this group.
EVERYONE = "everyone"
# The topic of a person's news.
NEWS = "notices"
# A page that was away for longer is told that it missed something.
POKES_KEPT_SECONDS = 3600
# For the time that a page takes to render, and for clocks that differ a little.
POKE_SLACK_SECONDS = 2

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
    announce(group, {"poke": topic})


def tell(user_id: int) -> None:
    """Have each of a person's open pages fetch their news."""
    poke(user_group(user_id), NEWS)


def announce(group: str, frame: str | dict[str, Any]) -> None:
    """Send a frame, and keep its time for the pages that have no socket just now."""
    transaction.on_commit(lambda: cache.set(_poke_key(group), time.time(), POKES_KEPT_SECONDS))
    send(group, {"type": "forward", "frame": frame})


def missed_since(moment: float, page: list[str], news: list[str]) -> tuple[bool, bool]:
    """Whether a page that was up to date at `moment` must fetch its own parts, and its news."""
    if moment < time.time() - POKES_KEPT_SECONDS:
        return True, True
    pokes = cache.get_many([_poke_key(group) for group in page + news])

    def last(groups: list[str]) -> float:
        return max((pokes.get(_poke_key(group), 0) for group in groups), default=0)

    # The news is read after a page's time is taken, so it needs no slack.
    return last(page) > moment - POKE_SLACK_SECONDS, last(news) > moment


def last_poke(group: str) -> float:
    """Changes with every poke, and whenever the cache has forgotten."""
    return cache.get_or_set(_poke_key(group), time.time, POKES_KEPT_SECONDS) or 0.0


def send_to_page(user_id: int, url: str, after: float = 0) -> None:
    """Call a person to `url` in `after` seconds. Pages that wait go there, and others say so."""
    frame = {"goto": url, "after": after} if after else {"goto": url}
    announce(user_group(user_id), frame)


def close_sockets(user_id: int, session_key: str | None = None) -> None:
    """Close one login's sockets, or all of the person's."""
    send(user_group(user_id), {"type": "shut", "session": session_key})


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def wait_for_loop() -> None:
    """Returns when the sockets' loop has got through all that it had to do."""
    asyncio.run_coroutine_threadsafe(asyncio.sleep(0), _loop()).result()


def _poke_key(group: str) -> str:
    return f"poked:{group}"


async def _deliver(group: str, message: dict[str, Any]) -> None:
    try:
        await get_channel_layer().group_send(group, message | {"group": group})
    except Exception as error:
        LOST_PUSHES.inc()
        logger.warning("A push to %s was lost: %r", group, error)


def _loop() -> asyncio.AbstractEventLoop:
    loop = _loops.get(os.getpid())
    if loop is None or loop.is_closed():
        loop = _loops[os.getpid()] = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="push", daemon=True).start()
    return loop
