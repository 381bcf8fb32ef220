"""The course of a run: faults one after another, then the end of play, then the verdict."""

import asyncio
import contextlib
import random
import time
from collections.abc import Callable
from typing import Any

from django.db import Error

from games.matches.models import Event, Match
from games.replays.models import Review
from kagitoyna.core.database import in_thread
from tools.chaos import verdict
from tools.chaos.faults import Faults
from tools.chaos.hall import Hall, versions
from tools.stack import Stack
from tools.stack.process import StackError
from tournaments.models import Tournament

MOST_FINISHING_SECONDS = 240


async def run(
    stack: Stack, hall: Hall, count: int, rng: random.Random, at_once: bool, most_stall: int
) -> dict[str, Any]:
    keeper = asyncio.create_task(hall.run(stack.web_ports))
    await _wait(lambda: bool(versions()), 60)
    await _until_all_move(60)
    complaints, stalls = [], [0.0]
    faults, done = Faults(stack, hall, rng), 0
    for volley in faults.volleys(count) if at_once else [[one] for one in faults.plan(count)]:
        await asyncio.gather(*(fault() for fault in volley))
        done += len(volley)
        stalls.append(await _until_all_move(most_stall + 5))
        name = ", ".join(fault.__name__.replace("_", " ") for fault in volley)
        print(f"{done:4} {name:24} all moving after {stalls[-1]:4.1f} s", flush=True)
        if stalls[-1] > most_stall:
            complaints.append(f"a table stood still for over {most_stall} s after: {name}")
            break
    hall.closing = True
    await _wait(lambda: not any(verdict.unfinished()), 20 if complaints else MOST_FINISHING_SECONDS)
    everybody = [*hall.entrants, *(person for party in hall.parties for person in party)]
    await _wait(lambda: hall.has_seen_the_end(everybody), most_stall)
    # A rating's change comes to the page after the result.
    await _wait(lambda: not any(verdict.stale_pages(hall.visitors)), most_stall)
    if keeper.done():
        keeper.result()
    keeper.cancel()
    await asyncio.gather(*(visitor.close() for visitor in hall.visitors.values()))
    complaints += await in_thread(_judge, stack, hall)
    return {
        "ok": not complaints,
        "faults": done,
        "longest_stall_s": round(max(stalls), 1),
        **await in_thread(_counts, hall),
        "complaints": complaints,
    }


async def _until_all_move(most_seconds: float) -> float:
    """The seconds until every running table has moved on from where it stands now."""
    stood: list[dict[int, int]] = []

    def all_moved() -> bool:
        now = versions()
        if not stood:
            stood.append(now)
        return all(now.get(match_id) != version for match_id, version in stood[0].items())

    return await _wait(all_moved, most_seconds)


async def _wait(condition: Callable[[], bool], most_seconds: float) -> float:
    began = time.monotonic()
    while time.monotonic() - began < most_seconds:
        with contextlib.suppress(Error):
            if await in_thread(condition):
                break
        await asyncio.sleep(0.2)
    return time.monotonic() - began


def _judge(stack: Stack, hall: Hall) -> list[str]:
    complaints = [
        *verdict.lost_or_doubled_moves(hall.visitors),
        *verdict.lost_turns(),
        *verdict.unfinished(),
        *verdict.stale_pages(hall.visitors),
        *verdict.server_errors(hall.visitors),
        *(f"{name} died" for name, process in stack.processes.items() if not process.running),
    ]
    try:
        stack.run("audit")
    except StackError as error:
        complaints.append(str(error))
    return complaints


def _counts(hall: Hall) -> dict[str, int]:
    visitors = hall.visitors.values()
    return {
        "matches_for_points": Match.objects.filter(rated=True).count(),
        "tournaments": Tournament.objects.count(),
        "accepted_moves": sum(len(page.accepted) for one in visitors for page in one.tables),
        "requests": sum(visitor.statuses.total() for visitor in visitors),
        "reviews": Review.objects.count(),
        "clocks_given_back": Event.objects.filter(kind=Event.Kind.OUTAGE).count(),
    }
