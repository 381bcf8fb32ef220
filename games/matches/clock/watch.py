"""A web process's watch: it leaves its pulse, and catches up sockets that missed a push."""

import asyncio
import logging
import secrets
import threading
import time
from itertools import count
from typing import Any, Protocol

from django.core.cache import cache

from games.matches.clock import uptime
from games.matches.models import Match
from kagitoyna.core import precedence, push, socket_places
from kagitoyna.core.database import reconnecting
from kagitoyna.core.precedence import Rank

PROCESS = f"web-{secrets.token_hex(4)}"
# A player who waits longer than this for a move or a seat gets the turn's clock back.
LATE_SECONDS = 2
ONLINE_SECONDS = 5

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    match_id: int
    revision: int

    async def changed(self, message: dict[str, Any]) -> None: ...


_viewers: dict[Viewer, asyncio.AbstractEventLoop] = {}


def add(viewer: Viewer) -> None:
    _viewers[viewer] = asyncio.get_running_loop()


def remove(viewer: Viewer) -> None:
    _viewers.pop(viewer, None)


def start() -> None:
    threading.Thread(target=_keep_watch, name="watch", daemon=True).start()


def people_online() -> int:
    """Accounts and guests with a page open, as each web process last counted them."""
    others = cache.get_many([f"online:{name}" for name in uptime.web_processes()])
    return len(socket_places.people().union(*others.values()))


def catch_up() -> None:
    viewers = dict(_viewers)
    watched = Match.objects.filter(pk__in={viewer.match_id for viewer in viewers})
    latest = dict(watched.values_list("pk", "revision"))
    behind = [v for v in viewers if 0 <= v.revision < latest.get(v.match_id, 0)]
    missed = Match.objects.filter(pk__in={viewer.match_id for viewer in behind})
    messages = {row["pk"]: dict(row) for row in missed.values("pk", "game", "revision", "live")}
    for viewer in behind:
        message = messages[viewer.match_id]
        asyncio.run_coroutine_threadsafe(_deliver(viewer, message), viewers[viewer])


async def _deliver(viewer: Viewer, message: dict[str, Any]) -> None:
    if viewer in _viewers:
        await viewer.changed(message)


class Timekeeper:
    """Leaves the pulse, and records the time in which this process was late for its players."""

    def __init__(self) -> None:
        self.late_since: float | None = None

    def beat(self, after_failure: bool = False) -> None:
        asked = time.time()
        push.wait_for_loop()
        now = time.time()
        oldest = min(asked, precedence.waiting_since(Rank.MOVE, Rank.SEAT) or now)
        is_late = now - oldest > LATE_SECONDS
        if is_late and self.late_since is None:
            self.late_since = oldest
        if self.late_since is not None:
            uptime.record_outage(self.late_since, now)
        if not is_late:
            self.late_since = None
        # No clock runs out while a move that was sent in time is still on its way.
        behind = now - (precedence.waiting_since(Rank.MOVE) or now)
        uptime.beat(PROCESS, after_failure, min(max(behind, 0), LATE_SECONDS))


def _keep_watch() -> None:
    failed, timekeeper = False, Timekeeper()
    for rounds in count():
        try:
            if rounds % ONLINE_SECONDS == 0:
                cache.set(f"online:{PROCESS}", socket_places.people(), 3 * ONLINE_SECONDS)
            reconnecting(timekeeper.beat, failed)
            reconnecting(catch_up)
            failed = False
        except Exception as error:
            failed = True
            logger.warning("The watch missed a round: %r", error)
        time.sleep(1)
