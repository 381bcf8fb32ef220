"""A viewer's socket to a table: messages in, and the regions that changed out."""

import logging
import time
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from typing import Any

from django.db import Error
from django.utils import translation

from accounts.sockets import SiteSocket
from games.matches import access, actions, presence, store, table
from games.matches.clock import watch
from games.matches.live import AnyLive, decode
from games.matches.scene import scene_for
from kagitoyna.core import lanes, metrics, precedence
from kagitoyna.core.database import in_thread
from kagitoyna.core.lanes import Busy

logger = logging.getLogger(__name__)
_numbers = count()


class TableSocket(SiteSocket):
    match_id = 0
    seat: int | None = None
    revision = -1
    # As last shown to a seat.
    live: AnyLive | None = None
    is_arriving = True
    lane = lanes.SEATS

    def admit(self) -> list[str] | None:
        match = store.match_at(self.scope["url_route"]["kwargs"]["code"])
        if match is None:
            return None
        self.match_id = match.pk
        self.seat = store.live_of(match).seat_of(self.player.pk if self.player else None)
        if self.seat is None and not access.may_watch(match, self.player):
            return None
        self.name = f"{watch.PROCESS}:{next(_numbers)}"
        self.shown: dict[str, str] = {}
        return [store.group_of(match.pk)]

    async def opened(self) -> None:
        watch.add(self)
        await self.send_json({"now": time.time()})
        await self.arrive()

    async def left(self) -> None:
        watch.remove(self)
        if self.seat is not None and not (self.live and self.live.ended):
            try:
                await lanes.PRESENCE.run(presence.disconnect, self.match_id, self.name)
            except (Error, Busy) as error:
                logger.warning("A leaving was not recorded: %r", error)

    async def heard(self, message: dict[str, Any]) -> None:
        if actions.is_sync(message):
            self.shown, self.revision = {}, -1
            await self.show((await lanes.PRESENCE.run(self._dispatch, message, None)).live)
            return
        with precedence.person_waiting():
            began = time.perf_counter()
            frame, live, refusal = await in_thread(self._dispatch, message, self.live)
            await self.show(live)
            if live and not refusal:
                # The others in this process need not wait for the push.
                news = {"type": "changed", "revision": live.revision, "table": live}
                await self.board.deliver(store.group_of(self.match_id), news)
                metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
            await self.send_json(frame)

    async def changed(self, message: dict[str, Any]) -> None:
        if message["revision"] <= self.revision:
            return
        # The table's sockets are handed the same message, and share their work in it.
        if "table" not in message:
            message["table"] = decode(message["game"], message["live"])
        live = message["table"]
        if self.seat is None:
            if self.language not in message:
                message[self.language] = self._render(live)
            await self._send_changes(live.revision, message[self.language])
            return
        if live.sitters[self.seat].socket or live.ended:
            await self.show(live)
        elif not self.is_arriving:
            # Another tab of this seat has closed, and this one is still here.
            self.is_arriving = True
            self.aside("arrive")

    async def arrive(self, message: dict[str, Any] | None = None) -> None:
        try:
            live = await lanes.PRESENCE.run(self._sit_down)
        finally:
            self.is_arriving = False
        await self.show(live)

    async def show(self, live: AnyLive | None) -> None:
        if live and live.revision > self.revision:
            self.live = None if self.seat is None else live
            await self._send_changes(live.revision, self._render(live))

    def _render(self, live: AnyLive) -> dict[str, str]:
        with self._in_own_language():
            return table.regions(scene_for(live, self.seat))

    def _in_own_language(self) -> AbstractContextManager[None]:
        """For a thread, or the task of whoever delivers a push. Switching is dear at every move."""
        is_active = translation.get_language() == self.language
        return nullcontext() if is_active else translation.override(self.language)

    async def _send_changes(self, revision: int, regions: dict[str, str]) -> None:
        shown, self.shown, self.revision = self.shown, regions, revision
        changed = [html for name, html in regions.items() if shown.get(name) != html]
        if changed:
            await self.send("".join(changed))

    def _dispatch(self, message: dict[str, Any], seen: AnyLive | None) -> actions.Answer:
        user_id = self.player.pk if self.player else None
        with self._in_own_language():
            return actions.dispatch(self.match_id, user_id, message, seen)

    def _sit_down(self) -> AnyLive:
        if self.seat is None or self.player is None:
            return store.load(self.match_id)
        return presence.connect(self.match_id, self.player.pk, self.name, self.address)
