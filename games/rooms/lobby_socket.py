"""The lobby's socket: the order of its lists, and the HTML of only those tables that changed."""

import asyncio
import logging
from typing import Any

from django.db import Error

from accounts.sockets import SiteSocket
from games.rooms import listing
from games.rooms.seating import LOBBY_GROUP
from games.rules import GAMES
from kagitoyna.core import lanes, switchboard
from kagitoyna.core.lanes import Busy

ALL_GAMES = "all"
# Changes closer together than this are sent as one.
GAP_SECONDS = 1

logger = logging.getLogger(__name__)


class Feed:
    """This process's viewers of one game's lobby in one language."""

    def __init__(self, game: str, language: str) -> None:
        self.game, self.language = game, language
        self.group = f"{LOBBY_GROUP}.{game or ALL_GAMES}.{language}"
        self.sent = listing.current(game, language)
        self.is_stale = False
        self.sending: asyncio.Task[None] | None = None

    def refresh_soon(self) -> None:
        self.is_stale = True
        if self.sending is None or self.sending.done():
            self.sending = switchboard.current().spawn(self._send_while_stale())

    async def _send_while_stale(self) -> None:
        while self.is_stale:
            self.is_stale = False
            try:
                await self._send(await lanes.PAGES.run(listing.current, self.game, self.language))
            except (Error, Busy) as error:
                logger.warning("The lobby will be sent later: %r", error)
                self.is_stale = True
            await asyncio.sleep(GAP_SECONDS)

    async def _send(self, now: listing.Listing) -> None:
        was, self.sent = self.sent, now
        if [*was.waiting, *was.running] == [*now.waiting, *now.running]:
            return
        known = was.waiting | was.running
        frame = {
            "poke": "listing",
            "lists": {"waiting": list(now.waiting), "running": list(now.running)},
            "cards": {k: html for k, html in (now.waiting | now.running).items() if k not in known},
        }
        await switchboard.current().deliver(self.group, {"type": "forward", "frame": frame})


_feeds: dict[tuple[str, str], Feed] = {}


class LobbySocket(SiteSocket):
    admits_suspended = True

    @staticmethod
    def url_for(game: str) -> str:
        return f"/ws/lobby/{game or ALL_GAMES}/"

    def admit(self) -> list[str] | None:
        game = self.scope["url_route"]["kwargs"]["game"]
        if game not in (ALL_GAMES, *GAMES):
            return None
        key = ("" if game == ALL_GAMES else game), self.language
        self.feed = _feeds.get(key) or _feeds.setdefault(key, Feed(*key))
        return [LOBBY_GROUP, self.feed.group]

    async def forward(self, message: dict[str, Any]) -> None:
        if message.get("group") == LOBBY_GROUP:
            self.feed.refresh_soon()
        else:
            await super().forward(message)
