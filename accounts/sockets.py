"""What every socket does: check the origin, know the person, keep limits and answer pings.

A frame from the server is HTML for htmx to swap in by id, or a JSON object for live.js.
"""

import json
import logging
import time
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core import signing
from django.db import Error
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.players import player_of_session
from kagitoyna.core import lanes, metrics, push, socket_places, switchboard
from kagitoyna.core.errors import Refused, TooMany
from kagitoyna.core.lanes import Busy
from kagitoyna.core.middleware import chosen_language

MOST_MESSAGE_BYTES = 8192
MESSAGES_A_SECOND = 100
MESSAGE_BURST = 300
SHUT = 4401
TOO_MANY = 4429
TRY_AGAIN = 4503

logger = logging.getLogger(__name__)


class SiteSocket(AsyncWebsocketConsumer):
    player: User | None = None
    language = settings.LANGUAGE_CODE
    # Held from being let in until being closed, by either side.
    place: str | None = None
    is_open = False
    groups: list[str]
    # Those of its groups whose pokes are about this page.
    page_groups: list[str]
    # Where it waits to be let in.
    lane = lanes.PAGES
    # It is turned away if its person already has this many open.
    most_open = socket_places.SOCKETS_A_PERSON
    admits_suspended = False

    def admit(self) -> list[str] | None:
        """The groups to join, or None to refuse. Runs in a database thread."""
        raise NotImplementedError

    async def opened(self) -> None:
        pass

    async def left(self) -> None:
        """Called once for a socket that was let in, however it ended."""

    async def heard(self, message: dict[str, Any]) -> None:
        raise Refused(_("This page takes no messages."))

    @property
    def address(self) -> str:
        return str((self.scope.get("client") or ("",))[0])

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # The stock loop gives each socket a channel, and makes a task for each message.
        self.scope, self.base_send, self.board = scope, send, switchboard.current()
        self.channel_layer = self.board.layer
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if self.is_open or message["type"] == "websocket.connect":
                    await self.dispatch(message)
        finally:
            await self._leave()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch sends each message through one shared thread to tidy connections.
        try:
            await getattr(self, get_handler_name(message))(message)
        except (Error, Busy) as error:
            logger.warning("A socket was closed, to try again: %r", error)
            await self.close(TRY_AGAIN)

    async def take(self, message: dict[str, Any]) -> None:
        if self.is_open:
            await self.dispatch(message)

    def aside(self, handler: str) -> None:
        """For a push's handler that has to wait for something."""
        self.board.spawn(self.take({"type": handler}))

    async def connect(self) -> None:
        push.use_running_loop()
        self.language = chosen_language(self.scope["cookies"])
        # Each socket is a task with a context of its own, so this reaches no other.
        translation.activate(self.language)
        self.allowance, self.counted_at = float(MESSAGE_BURST), time.monotonic()
        groups = await self.lane.run(self._identify_and_admit) if self._is_from_our_page() else None
        if groups is None:
            await self.close()
            return
        user_id = self.player.pk if self.player else None
        try:
            self.place = await socket_places.enter(
                self.channel_layer, user_id, self.address, self.most_open
            )
        except TooMany as refusal:
            await self.accept()
            await self._turn_away(refusal)
            return
        metrics.SOCKETS.labels(type(self).__name__).inc()
        own = [push.user_group(user_id), self.place] if user_id else []
        self.groups, self.page_groups = [*own, push.EVERYONE], []
        await self.board.join(self, self.groups)
        await self.listen_to(groups)
        await self.accept()
        self.is_open = True
        await self.opened()
        await self._tell_of_missed_pokes()

    async def listen_to(self, groups: list[str]) -> None:
        self.groups += groups
        self.page_groups += groups
        await self.board.join(self, groups)

    async def close(self, code: int | None = None) -> None:
        self.is_open = False
        await super().close(code)
        await self._leave()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self._count_message()
            message = parse_message(text_data)
            if "ping" in message:
                await self.send_json({"now": time.time()})
            else:
                await self.heard(message)
        except Refused as refusal:
            if self.allowance < -MESSAGE_BURST:
                await self._turn_away(refusal)
            else:
                await self.send_json({"refused": str(refusal), "code": refusal.code})
        except (Error, Busy):
            raise
        except Exception:
            logger.exception("A socket message failed")
            await self.close(TRY_AGAIN)

    async def send_json(self, frame: dict[str, Any]) -> None:
        await self.send(json.dumps(frame))

    async def forward(self, message: dict[str, Any]) -> None:
        # All the sockets of a process are handed the same message, so it is encoded once.
        if "text" not in message:
            frame = message["frame"]
            message["text"] = frame if isinstance(frame, str) else json.dumps(frame)
        await self.send(message["text"])

    async def shut(self, message: dict[str, Any]) -> None:
        if message["session"] in (None, self.scope["session"].session_key):
            self.player = None
            self.aside("close_for_good")

    async def close_for_good(self, message: dict[str, Any]) -> None:
        await self.close(SHUT)

    async def _tell_of_missed_pokes(self) -> None:
        """`since` is when the page was last up to date, so most pages need fetch nothing."""
        try:
            query = parse_qs(self.scope["query_string"].decode())
            since = float(query["since"][0])
        except (KeyError, ValueError):
            return
        own = [self.player.pk] if self.player else []
        groups = [*map(push.user_group, own), push.EVERYONE]
        missed, news = await lanes.PRESENCE.run(push.missed_since, since, self.page_groups, groups)
        await self.send_json({"now": time.time(), "missed": missed})
        # The page says whom it was made for, and their session may have ended since.
        if news or ("player" in query and query["player"] != [*map(str, own)]):
            await self.send_json({"poke": push.NEWS})

    async def _turn_away(self, refusal: Refused) -> None:
        await self.send_json({"refused": str(refusal)})
        await self.close(TOO_MANY)

    async def _leave(self) -> None:
        place, self.place, self.is_open = self.place, None, False
        if place is not None:
            metrics.SOCKETS.labels(type(self).__name__).dec()
            try:
                await self.board.leave(self, self.groups)
            finally:
                socket_places.leave(place)
                await self.left()

    def _identify_and_admit(self) -> list[str] | None:
        self.player = player_of_session(self.scope["session"])
        if self.player and not self.admits_suspended and sanctions.suspension_of(self.player):
            return None
        return self.admit()

    def _is_from_our_page(self) -> bool:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        try:
            # Only a browser can be led here by another site, and a browser always names it.
            return b"origin" not in headers or urlsplit(headers[b"origin"]).netloc == host
        except ValueError:
            return False

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self.counted_at) * MESSAGES_A_SECOND
        self.allowance, self.counted_at = min(self.allowance + earned, MESSAGE_BURST) - 1, now
        if self.allowance < 0:
            raise TooMany(_("Too many messages. Slow down."))


def parse_message(text: str | bytes | None) -> dict[str, Any]:
    encoded = text.encode(errors="replace") if isinstance(text, str) else text or b""
    if len(encoded) > MOST_MESSAGE_BYTES:
        raise Refused(_("A message may be %(most)d bytes at most.") % {"most": MOST_MESSAGE_BYTES})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(_("The message is not a JSON object."))
    return message


class PageSocket(SiteSocket):
    """Hears the pokes of one group. Its address is signed, so only a page can give it out."""

    admits_suspended = True
    signer = signing.Signer(salt="page-socket")

    @classmethod
    def url_for(cls, group: str) -> str:
        return f"/ws/page/{cls.signer.sign(group)}/"

    def admit(self) -> list[str] | None:
        try:
            return [self.signer.unsign(self.scope["url_route"]["kwargs"]["token"])]
        except signing.BadSignature:
            return None


class NewsSocket(SiteSocket):
    """For a page with no socket of its own. It hears only what every socket hears."""

    admits_suspended = True
    # However many pages are left open, there is room for a table.
    most_open = socket_places.SOCKETS_A_PERSON // 2

    def admit(self) -> list[str]:
        return []


class UnknownSocket(SiteSocket):
    def admit(self) -> None:
        return None
