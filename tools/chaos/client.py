"""One seat's client. Like the page, it reconnects to any daphne and never gives up."""

import asyncio
import contextlib
import json
import random
import re
from collections.abc import Callable, Sequence
from typing import Any

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection

from tools.players.sight import Sight
from tools.players.wire import Ticket, dial

_IDS = re.compile(r' id="([^"]+)"')


class Client:
    def __init__(self, ticket: Ticket, seat: int, thinking: Callable[[], float]) -> None:
        self.ticket, self.seat, self.thinking = ticket, seat, thinking
        self.sight = Sight(ticket.game)
        self.socket: ClientConnection | None = None
        # Moves by the version that they were made on; then the versions of those answered `done`.
        self.sent: dict[int, dict[str, Any]] = {}
        self.accepted: list[int] = []
        self.unanswered: int | None = None
        self.refusals: list[str] = []
        # For each element, the latest frame that held it.
        self.frames: dict[str, str] = {}

    async def play(self, ports: Sequence[int]) -> None:
        while not self.sight.is_over:
            with contextlib.suppress(OSError, WebSocketException):
                port, ticket = random.choice(ports), self.ticket
                async with dial(port, ticket.path, ticket.session, open_timeout=4) as self.socket:
                    await self._sit(self.socket)
                    return
            await asyncio.sleep(random.uniform(0.1, 0.5))

    def cut(self) -> None:
        if self.socket:
            self.socket.transport.abort()

    async def _sit(self, socket: ClientConnection) -> None:
        tried = self.unanswered
        if tried is not None:
            # It may or may not have been made; the server must not make it twice.
            await self._send(socket, tried)
        while not self.sight.is_over:
            frame = await socket.recv()
            assert isinstance(frame, str)
            if frame.startswith("{"):
                self._note_answer(json.loads(frame))
            else:
                self.sight.read(frame)
                self.frames |= dict.fromkeys(_IDS.findall(frame), frame)
                if self.sight.is_on_turn and self.sight.version != tried:
                    tried = self.sight.version
                    self.sent.setdefault(tried, self.sight.choose())
                    await asyncio.sleep(self.thinking())
                    await self._send(socket, tried)

    async def _send(self, socket: ClientConnection, version: int) -> None:
        self.unanswered = version
        await socket.send(json.dumps({"id": version, "version": version, **self.sent[version]}))

    def _note_answer(self, answer: dict[str, Any]) -> None:
        if "done" in answer:
            self.accepted.append(answer["id"])
        elif "refused" in answer and answer.get("code") not in ("stale", "match_over"):
            self.refusals.append(answer.get("code") or answer["refused"])
        if answer.get("id") == self.unanswered:
            self.unanswered = None
