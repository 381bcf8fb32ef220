"""A table's sockets driven together, so that a move can be timed to the last of them."""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable, Sequence
from ssl import SSLContext
from typing import Any, Self

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection

from tools.players.sight import Sight
from tools.players.wire import Ticket, dial

PATIENCE_SECONDS = 60


class TableError(Exception):
    pass


class Table:
    def __init__(self) -> None:
        self.sockets: dict[Sight, ClientConnection] = {}
        self.readers: list[asyncio.Task[None]] = []
        self.news = asyncio.Event()
        self.answer: dict[str, Any] = {}
        self.failure = ""
        self.bytes_read = 0

    @classmethod
    async def open(
        cls, tickets: Sequence[Ticket], ports: Sequence[int], tls: SSLContext | None = None
    ) -> Self:
        """The seats take the ports in turn, so that every move has to cross processes."""
        table = cls()
        for number, ticket in enumerate(tickets):
            await table.join(ticket, ports[number % len(ports)], tls)
        return table

    async def join(self, ticket: Ticket, port: int, tls: SSLContext | None = None) -> None:
        sight = Sight(ticket.game)
        self.sockets[sight] = socket = await dial(port, ticket.path, ticket.session, tls)
        self.readers.append(asyncio.create_task(self._read(sight, socket)))
        await self._until(lambda: sight.version > 0)

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets.values()), *self.readers)

    @property
    def is_over(self) -> bool:
        return all(sight.is_over for sight in self.sockets)

    @property
    def deal(self) -> int:
        return max(sight.deal for sight in self.sockets)

    async def move(self) -> float | None:
        """The seconds from sending until every socket has its partial; None after the end."""
        await self._until(lambda: self.is_over or self._mover() is not None)
        if (mover := self._mover()) is None:
            return None
        message = json.dumps({"id": mover.version, "version": mover.version, **mover.choose()})
        self.answer, seen, sent_at = {}, mover.version, time.perf_counter()
        with contextlib.suppress(ConnectionClosed):
            await self.sockets[mover].send(message)
        await self._until(lambda: all(sight.version > seen for sight in self.sockets))
        seconds = time.perf_counter() - sent_at
        await self._until(lambda: "done" in self.answer)
        return seconds

    def _mover(self) -> Sight | None:
        latest = max(sight.version for sight in self.sockets)
        if any(sight.version < latest for sight in self.sockets):
            return None
        return next((sight for sight in self.sockets if sight.is_on_turn), None)

    async def _until(self, condition: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not self.failure and not condition():
                    self.news.clear()
                    await self.news.wait()
        except TimeoutError:
            self.failure = f"nothing came for {PATIENCE_SECONDS} s"
        if self.failure:
            raise TableError(self.failure)

    async def _read(self, sight: Sight, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                assert isinstance(frame, str)
                self.bytes_read += len(frame)
                if not frame.startswith("{"):
                    sight.read(frame)
                elif "refused" in (answer := json.loads(frame)):
                    self.failure = frame
                elif "done" in answer:
                    self.answer = answer
                self.news.set()
        self.failure = self.failure or f"a socket closed with {socket.close_code}"
        self.news.set()
