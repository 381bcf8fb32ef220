"""Ways of driving tables, and what they measure."""

import asyncio
import math
import os
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from kagitoyna.core.database import in_thread
from tools.players import people
from tools.players.table import Table, TableError
from tools.stack import Stack, cpu_seconds
from tools.stack.process import Process

SECONDS_A_MOVE = 2.5
SECONDS_BETWEEN_MOVES = 0.1
# Enough to keep one daphne busy, and about a Batak hand's worth of moves.
BUSY_TABLES = 24
MOVES_A_HAND = 56

Figures = dict[str, Any]


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    seconds: float = 0
    cpu: float = 0

    async def move(self, table: Table) -> bool:
        """Whether the table can go on."""
        try:
            latency = await table.move()
        except TableError as error:
            print(f"  error: {error}", flush=True)
            self.errors += 1
            return False
        if latency is not None:
            self.latencies.append(latency)
        return latency is not None

    def add(self, other: "Tally") -> None:
        self.latencies += other.latencies
        self.errors += other.errors
        self.seconds += other.seconds
        self.cpu += other.cpu

    def ms_at(self, share: float) -> float:
        ordered = sorted(self.latencies) or [math.inf]
        return round(ordered[math.ceil(share * len(ordered)) - 1] * 1000, 1)

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def cpu_ms(self) -> float:
        return self.cpu * 1000 / max(len(self.latencies), 1)


Driver = Callable[[Any, Tally], Awaitable[None]]


async def drive(tables: Sequence[Any], driver: Driver, processes: Sequence[Process] = ()) -> Tally:
    """Runs `driver` on every table at once. The tally's CPU is that of `processes`."""
    tally, cpu, began = Tally(), cpu_seconds(processes), time.perf_counter()
    await asyncio.gather(*(driver(table, tally) for table in tables))
    tally.seconds, tally.cpu = time.perf_counter() - began, cpu_seconds(processes) - cpu
    return tally


def flat_out(seconds: float) -> Driver:
    async def driver(table: Table, tally: Tally) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end and await tally.move(table):
            pass

    return driver


def paced(moves: int, period: float = SECONDS_A_MOVE) -> Driver:
    """To a timetable with a random offset, so that a slow answer does not lighten the load."""

    async def driver(table: Table, tally: Tally) -> None:
        first = time.monotonic() + random.uniform(0, period)
        for number in range(moves):
            await asyncio.sleep(first + number * period - time.monotonic())
            if not await tally.move(table):
                break

    return driver


def scattering() -> Driver:
    """Takes each table to a random point of its hand, or all would be bidding at once."""
    turns = asyncio.Semaphore(BUSY_TABLES)

    async def driver(table: Table, tally: Tally) -> None:
        async with turns:
            for _ in range(random.randrange(MOVES_A_HAND)):
                if not await tally.move(table):
                    break

    return driver


@asynccontextmanager
async def seated(count: int, ports: Sequence[int], **terms: Any) -> AsyncIterator[list[Table]]:
    door = asyncio.Semaphore(8)

    async def open_table(tickets: list[Any]) -> Table:
        async with door:
            return await Table.open(tickets, ports)

    all_tickets = await in_thread(lambda: people.new_tables(count, **terms))
    tables = await asyncio.gather(*map(open_table, all_tickets))
    yield tables
    for table in tables:
        await table.close()


async def beside_a_table(stack: Stack, start: Callable[[], asyncio.Future[Figures]]) -> Figures:
    """What `start` finds, and how long the moves took that four people made meanwhile."""
    tally, chore = Tally(), None
    while not (chore and chore.done()):
        async with seated(1, stack.web_ports, hands=21) as (table,):
            chore = chore or start()
            while await tally.move(table) and not chore.done():
                await asyncio.sleep(SECONDS_BETWEEN_MOVES)
    return chore.result() | {
        "moves": len(tally.latencies),
        "move_ms": {"p50": tally.ms_at(0.5), "p95": tally.ms_at(0.95), "most": tally.ms_at(1)},
        "load": round(os.getloadavg()[0], 1),
        "errors": tally.errors,
    }
