"""The measurements on PostgreSQL and Redis."""

import asyncio
import sys
import time
from collections.abc import Sequence

from websockets.asyncio.client import ClientConnection

from kagitoyna.core.database import in_thread
from tools.bench.load import (
    BUSY_TABLES,
    SECONDS_A_MOVE,
    Figures,
    Tally,
    drive,
    flat_out,
    paced,
    scattering,
    seated,
)
from tools.players import people
from tools.players.table import Table
from tools.players.wire import dial
from tools.stack import Stack, cpu_seconds
from tools.stack.process import Process, free_port
from tools.stack.servers import ROOT

FEW_TABLES, MANY_TABLES = 25, 500
ROUNDS = 3
SPECTATORS = 100


async def ratio(stack: Stack, seconds: int) -> Figures:
    """The site and the baseline take turns, so that a slow spell of the machine hits both."""
    web, port = stack.processes["web1"], free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", port, "tools.bench.relay:application"]
    log = stack.directory / "relay.log"
    relay = Process("relay", command, log, ready="", port=port, env=stack.environment, cwd=ROOT)
    stack.start(relay)
    groups = [[await dial(port, f"/{n}/") for _ in range(4)] for n in range(BUSY_TABLES)]

    async def relay_flat_out(sockets: list[ClientConnection], tally: Tally) -> None:
        end = time.perf_counter() + seconds / ROUNDS / 2
        while (sent_at := time.perf_counter()) < end:
            await sockets[len(tally.latencies) % 4].send(relayed)
            async with asyncio.timeout(60):
                for socket in sockets:
                    await socket.recv()
            tally.latencies.append(time.perf_counter() - sent_at)

    site, baseline = Tally(), Tally()
    async with seated(BUSY_TABLES, [web.port]) as tables:
        site.errors = (await drive(tables, scattering())).errors
        read_before = sum(table.bytes_read for table in tables)
        for _ in range(ROUNDS):
            site.add(await drive(tables, flat_out(seconds / ROUNDS / 2), [web]))
            read = sum(table.bytes_read for table in tables) - read_before
            # As much as a socket of the site gets for a move.
            relayed = "x" * (read // len(site.latencies) // 4)
            baseline.add(await drive(groups, relay_flat_out, [relay]))
    stack.processes.pop("relay").stop()
    return {
        "ratio": round(site.rate / baseline.rate, 3),
        "moves_per_s": round(site.rate),
        "baseline_per_s": round(baseline.rate),
        "daphne_cpu_ms": round(site.cpu_ms, 2),
        "baseline_cpu_ms": round(baseline.cpu_ms, 2),
        "partial_kb": round(read / len(site.latencies) / 4 / 1024, 1),
        "errors": site.errors,
    }


async def tables(stack: Stack, seconds: int) -> Figures:
    """25 tables and then 500, each at a move every 2.5 s, on two daphnes."""
    everything, webs = list(stack.processes.values()), stack.named("web")
    steady = paced(round(seconds / SECONDS_A_MOVE))
    async with seated(FEW_TABLES, stack.web_ports) as few:
        errors = (await drive(few, scattering())).errors
        idle = await _idle_cpu(everything)
        light = await drive(few, steady, everything)
        memory = _memory(webs)
        async with seated(MANY_TABLES - FEW_TABLES, stack.web_ports) as more:
            socket_kb = (_memory(webs) - memory) / 1024 / (4 * len(more))
            errors += (await drive(more, scattering())).errors
            before = {process: process.cpu_seconds() for process in everything}
            heavy = await drive([*few, *more], steady, everything)
            parts = {p.name: p.cpu_seconds() - cpu for p, cpu in before.items()}
    net = [(tally.cpu - idle * tally.seconds) / len(tally.latencies) for tally in (light, heavy)]
    moves = len(heavy.latencies)
    return {
        "p50_ms": heavy.ms_at(0.5),
        "p99_ms": heavy.ms_at(0.99),
        "worst_ms": heavy.ms_at(1),
        "moves": moves,
        "errors": errors + light.errors + heavy.errors,
        "growth": round(heavy.cpu_ms / light.cpu_ms, 2),
        "growth_without_idle": round(net[1] / net[0], 2),
        "cpu_ms_at_25": round(light.cpu_ms, 2),
        "cpu_ms_at_500": round(heavy.cpu_ms, 2),
        # The name that the heavier run's figure was released under.
        "cpu_ms_at_250": round(heavy.cpu_ms, 2),
        "cpu_ms_by_part": {name: round(cpu * 1000 / moves, 2) for name, cpu in parts.items()},
        "socket_kb": round(socket_kb, 1),
    }


async def hands(stack: Stack, seconds: int) -> Figures:
    """A daphne's CPU a move in the eleventh deal over that in the first, move for move."""
    web, figures = stack.processes["web1"], {"errors": 0.0}

    async def to_the_eleventh(table: Table, tally: Tally) -> None:
        while table.deal < 10 and await tally.move(table):
            pass

    async def ten_moves(table: Table, tally: Tally) -> None:
        for _ in range(10):
            await tally.move(table)

    for game in people.GAMES:
        terms = {"games": [game], "hands": 21}
        async with seated(6, [web.port], **terms) as old, seated(6, [web.port], **terms) as new:
            errors, first, eleventh = (await drive(old, to_the_eleventh)).errors, Tally(), Tally()
            for _ in range(5):
                first.add(await drive(new, ten_moves, [web]))
                eleventh.add(await drive(old, ten_moves, [web]))
        figures[f"hand_11_over_1_{game}"] = round(eleventh.cpu_ms / first.cpu_ms, 2)
        figures["errors"] += errors + first.errors + eleventh.errors
    return figures | {"errors": int(figures["errors"])}


async def spectators(stack: Stack, seconds: int) -> Figures:
    web, tallies = stack.processes["web1"], []
    for watching in (0, SPECTATORS):
        (tickets,) = await in_thread(people.new_tables, 1)
        crowd = [tickets[0]._replace(session="")] * watching
        table = await Table.open([*tickets, *crowd], [web.port])
        tallies.append(await drive([table], paced(3 * 57, period=0), [web]))
        await table.close()
    alone, watched = tallies
    return {
        "unwatched_cpu_ms": round(alone.cpu_ms, 2),
        "spectator_cpu_ms": round((watched.cpu_ms - alone.cpu_ms) / SPECTATORS, 3),
        "errors": alone.errors + watched.errors,
    }


async def _idle_cpu(processes: Sequence[Process], seconds: float = 5) -> float:
    before = cpu_seconds(processes)
    await asyncio.sleep(seconds)
    return (cpu_seconds(processes) - before) / seconds


def _memory(processes: Sequence[Process]) -> int:
    return sum(member.memory_info().rss for process in processes for member in process.family())
