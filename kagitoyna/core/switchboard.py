"""Hands each push to this process's sockets. They share one channel, so it is read only once."""

import asyncio
import contextvars
import logging
from collections import deque
from collections.abc import Coroutine, Iterable
from typing import Any, Protocol

from channels.layers import get_channel_layer

Message = dict[str, Any]

# A larger group is served a slice at a time, with a rest after each for moves to pass in.
SLICE = 8
REST_SECONDS = 0.006
MOST_REST_A_PUSH = 0.5
# Past this the oldest are dropped, and made good like any lost push.
MOST_BACKLOG = 50

logger = logging.getLogger(__name__)


class Listener(Protocol):
    async def take(self, message: Message) -> None:
        """It must not wait for anything, since the other listeners wait for it."""


class Switchboard:
    def __init__(self) -> None:
        self.layer = get_channel_layer()
        # Dicts as ordered sets: a table's players, who came first, are served first.
        self.members: dict[str, dict[Listener, None]] = {}
        self.backlogs: dict[str, deque[Message]] = {}
        self.tasks: set[asyncio.Task[Any]] = set()
        self.channel = self.spawn(self.layer.new_channel())
        self.spawn(self._read())

    async def join(self, listener: Listener, groups: Iterable[str]) -> None:
        channel = await asyncio.shield(self.channel)
        for group in groups:
            self.members.setdefault(group, {})[listener] = None
            await self.layer.group_add(group, channel)

    async def leave(self, listener: Listener, groups: Iterable[str]) -> None:
        for group in groups:
            members = self.members.get(group, {})
            members.pop(listener, None)
            if not members and self.members.pop(group, None) is not None:
                await self.layer.group_discard(group, self.channel.result())

    async def deliver(self, group: str, message: Message) -> None:
        """To the group's members in this process, in the order of the calls."""
        members = self.members.get(group, ())
        if group in self.backlogs:
            self.backlogs[group].append(message)
        elif len(members) > SLICE:
            self.backlogs[group] = deque([message], MOST_BACKLOG)
            self.spawn(self._work_off(group))
        else:
            await _hand(message, list(members))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """A task that belongs to no socket, and is held until it ends."""
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _read(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            channel = await self.channel
            while True:
                message = await self.layer.receive(channel)
                await self.deliver(message.get("group", ""), message)
        finally:
            del _boards[loop]

    async def _work_off(self, group: str) -> None:
        backlog = self.backlogs[group]
        while backlog:
            message, members = backlog.popleft(), list(self.members.get(group, ()))
            firsts = range(0, len(members), SLICE)
            for first in firsts:
                await _hand(message, members[first : first + SLICE])
                rest = min(REST_SECONDS, MOST_REST_A_PUSH / len(firsts))
                await asyncio.sleep(rest / (1 + len(backlog)))
        del self.backlogs[group]


_boards: dict[asyncio.AbstractEventLoop, Switchboard] = {}


def current() -> Switchboard:
    loop = asyncio.get_running_loop()
    if loop not in _boards:
        _boards[loop] = Switchboard()
    return _boards[loop]


async def _hand(message: Message, listeners: list[Listener]) -> None:
    for listener in listeners:
        try:
            await listener.take(message)
        except Exception:
            logger.exception("A push could not be delivered")
