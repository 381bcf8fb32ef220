"""A web process's watch: it leaves its pulse, and catches up sockets that missed a push."""

import asyncio
import logging
import secrets
import threading
import time
from typing import Any, Protocol

from games.matches import uptime
from games.matches.models import Match
from kagitoyna.database import reconnecting

PROCESS = f"web-{secrets.token_hex(4)}"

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


def catch_up() -> None:
    viewers = dict(_viewers)
    watched = Match.objects.filter(pk__in={viewer.match_id for viewer in viewers})
    latest = dict(watched.values_list("pk", "revision"))
    behind = [v for v in viewers if 0 <= v.revision < latest.get(v.match_id, 0)]
    missed = Match.objects.filter(pk__in={viewer.match_id for viewer in behind})
    messages = {row["pk"]: row for row in missed.values("pk", "game", "revision", "live")}
    for viewer in behind:
        message = dict(messages[viewer.match_id])
        asyncio.run_coroutine_threadsafe(_deliver(viewer, message), viewers[viewer])


async def _deliver(viewer: Viewer, message: dict[str, Any]) -> None:
    if viewer in _viewers:
        await viewer.changed(message)


def _keep_watch() -> None:
    failed = False
    while True:
        try:
            reconnecting(uptime.beat, PROCESS, failed)
            reconnecting(catch_up)
            failed = False
        except Exception as error:
            failed = True
            logger.warning("The watch missed a round: %r", error)
        time.sleep(1)
