"""What the rows of the evening share: a crowd of browsers, the bystanders, and the lost turns."""

import asyncio
import json
import random
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from games.matches import control
from games.matches.models import Event, Match
from kagitoyna.core.database import in_thread
from tools.bench.load import SECONDS_A_MOVE, Tally
from tools.players import people
from tools.players.seat import Visitor
from tools.stack import Stack
from tools.stack.process import Process, StackError
from tools.stack.servers import ROOT

TURN_SECONDS = 30
BYSTANDING_TABLES = 6
QUIET_SECONDS = 15
COMING_AT_ONCE = 12


def thinking() -> float:
    return SECONDS_A_MOVE * random.uniform(0.4, 1.6)


class Crowd(list[Visitor]):
    def __init__(self, stack: Stack) -> None:
        self.ports, self.began = stack.web_ports, time.time()
        self._fetched: dict[str, tuple[float, list[str]]] = {}

    def add(self, session: str = "", **habits: Any) -> Visitor:
        self.append(visitor := Visitor(self.ports, session, **{"thinking": thinking, **habits}))
        return visitor

    async def come(self, visits: Iterable[tuple[Visitor, str]]) -> None:
        """Before a measurement: as fast as the site serves them, a few at a time."""
        door = asyncio.Semaphore(COMING_AT_ONCE)

        async def come_in(visitor: Visitor, path: str) -> None:
            async with door:
                await self._arrive(visitor, path)

        await asyncio.gather(*(come_in(*visit) for visit in visits))

    async def sit_at(self, tables: int, **terms: Any) -> list[Visitor]:
        """Each table is started only when its players can come, since its clock is running."""
        door, seated = asyncio.Semaphore(COMING_AT_ONCE // 4), []
        habits = {"thinking": terms.pop("thinking", thinking)}
        terms = {"turn_seconds": TURN_SECONDS, **terms}

        async def sit_down(game: str) -> None:
            async with door:
                (tickets,) = await in_thread(lambda: people.new_tables(1, [game], **terms))
                four = [self.add(ticket.session, **habits) for ticket in tickets]
                address = f"/table/{tickets[0].code}/"
                await asyncio.gather(*(self._arrive(one, address) for one in four))
                seated.extend(four)

        await asyncio.gather(*(sit_down(people.GAMES[n % 2]) for n in range(tables)))
        return seated

    async def _arrive(self, visitor: Visitor, path: str) -> None:
        """Arriving is not measured, so the files that it leaves in a cache are fetched once."""
        visitor.cache |= self._fetched
        await visitor.visit(path)
        self._fetched |= visitor.cache

    @property
    def errors(self) -> int:
        refusals = sum(len(table.refusals) for visitor in self for table in visitor.tables)
        return refusals + sum(visitor.errors for visitor in self)

    @property
    def statuses(self) -> Counter[int | str]:
        return sum((visitor.statuses for visitor in self), Counter())

    async def events(self, kind: Event.Kind) -> int:
        """At the tables that these people sat at."""
        codes = {table.code for visitor in self for table in visitor.tables}
        return await in_thread(Event.objects.filter(kind=kind, match__code__in=codes).count)

    async def lost_turns(self) -> int:
        """At any table, since a player who never got to theirs loses turns too."""
        return await in_thread(Event.objects.filter(kind=Event.Kind.TIMED_OUT).count)


@asynccontextmanager
async def crowd_at(stack: Stack) -> AsyncIterator[Crowd]:
    """Afterwards every table is abandoned, so that the next row has a quiet site."""
    crowd = Crowd(stack)
    try:
        yield crowd
    finally:
        await in_thread(_abandon_all)
        await asyncio.gather(*(visitor.close() for visitor in crowd))


class Bystanders:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.quiet_ms = 0.0

    def p95_ms(self, began: float, ended: float) -> float:
        """Of the moves sent in that time."""
        if not self.process.running:
            raise StackError(f"the bystanders' tables failed:\n{self.process.output()[-1000:]}")
        lines = [line.split() for line in self.process.output().splitlines()[1:-1]]
        return Tally([float(took) for at, took in lines if began <= float(at) <= ended]).ms_at(0.95)

    def ratio(self, began: float, ended: float) -> float:
        return round(self.p95_ms(began, ended) / self.quiet_ms, 2)


@asynccontextmanager
async def bystanders_at(stack: Stack) -> AsyncIterator[Bystanders]:
    tables = await in_thread(lambda: people.new_tables(BYSTANDING_TABLES, hands=21))
    command = [sys.executable, "-m", "tools.bench.bystander", json.dumps([stack.web_ports, tables])]
    process = Process("bystander", command, stack.directory / "by.log", ready="playing", cwd=ROOT)
    stack.start(process)
    await asyncio.sleep(5)
    began, bystanders = time.time(), Bystanders(process)
    await asyncio.sleep(QUIET_SECONDS)
    bystanders.quiet_ms = bystanders.p95_ms(began, time.time())
    try:
        yield bystanders
    finally:
        stack.processes.pop("bystander").stop()


async def until(condition: Callable[[], bool | Awaitable[bool]], most_seconds: float) -> bool:
    give_up = time.monotonic() + most_seconds
    while not (await met if isinstance(met := condition(), Awaitable) else met):
        if time.monotonic() > give_up:
            return False
        await asyncio.sleep(0.25)
    return True


def all_connected(visitors: Sequence[Visitor], since: float = 0) -> bool:
    return all(visitor.page and (visitor.page.caught_up_at or 0) > since for visitor in visitors)


def _abandon_all() -> None:
    for match_id in list(Match.objects.filter(ended_at=None).values_list("pk", flat=True)):
        control.abandon(match_id)
