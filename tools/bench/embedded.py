"""The measurements of `serve`: one process on SQLite."""

import asyncio

from games.matches import control
from games.matches.models import LoggedMove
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
from tools.stack import Stack

BOT_TABLES = 10
# A table with nobody at it pauses a tenth as long, so at 10 it has the pace of one with people.
PACES = {"paced": "10", "flat_out": "0"}


async def embedded(stack: Stack, seconds: int) -> Figures:
    async with seated(250, stack.web_ports) as tables:
        errors = (await drive(tables, scattering())).errors
        steady = await drive(tables, paced(round(seconds / SECONDS_A_MOVE / 2)))
        busy = await drive(tables[:BUSY_TABLES], flat_out(seconds / 4))
    return {
        "embedded_moves_per_s": round(busy.rate),
        "embedded_p50_ms": steady.ms_at(0.5),
        "embedded_p99_ms": steady.ms_at(0.99),
        "errors": errors + steady.errors + busy.errors,
    }


async def bots(stack: Stack, seconds: int) -> Figures:
    """People's move latency alone, and beside ten tables of four `usta`."""
    figures: Figures = {"errors": 0}
    for name, pace in PACES.items():
        stack.processes["web"].stop()
        stack.environment["KAGITOYNA_PACE"] = pace
        stack.start_embedded()
        stack.wait_until_quiet()
        await _people_play(stack, 2)
        alone = await _people_play(stack, seconds / 4)
        match_ids = await in_thread(_start_bot_tables)
        by_bots = LoggedMove.objects.filter(match_id__in=match_ids)
        await asyncio.sleep(3)
        before, began = await in_thread(by_bots.count), asyncio.get_running_loop().time()
        beside = await _people_play(stack, seconds / 4)
        moves = await in_thread(by_bots.count) - before
        figures[f"bots_{name}"] = {
            "slowdown": round(beside.ms_at(0.5) / alone.ms_at(0.5), 2),
            "p50_ms": [alone.ms_at(0.5), beside.ms_at(0.5)],
            "p95_ms": [alone.ms_at(0.95), beside.ms_at(0.95)],
            "bot_moves_per_s": round(moves / (asyncio.get_running_loop().time() - began), 1),
        }
        figures["errors"] += alone.errors + beside.errors
        for match_id in match_ids:
            await in_thread(control.abandon, match_id)
    return figures


async def _people_play(stack: Stack, seconds: float) -> Tally:
    """Ten tables of 20 moves each: too few to reach the pause after a hand."""
    async with seated(10, stack.web_ports) as tables:
        return await drive(tables, paced(20, period=seconds / 20))


def _start_bot_tables() -> list[int]:
    return [people.start([], people.GAMES[n % 2], hands=21).pk for n in range(BOT_TABLES)]
