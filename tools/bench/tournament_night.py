"""A tournament played by browsers, from its page to its podium."""

import asyncio
import time
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.matches.models import Event
from kagitoyna.core.database import in_thread
from tools.bench.crowd import TURN_SECONDS, Crowd, all_connected, bystanders_at, crowd_at, until
from tools.bench.load import Figures
from tools.players import people
from tools.stack import Stack
from tools.stack.process import StackError
from tournaments import store
from tournaments.models import Table, Tournament
from tournaments.rehearsal import autoplay
from tournaments.running import creation

BREAK_SECONDS = 10
MOST_ROUND_SECONDS = 600


class Start(NamedTuple):
    drawn: float
    first_table: float
    last_cards: float


async def play(stack: Stack, entrants: int, rounds: int, *, cold: bool = False) -> Figures:
    """With no `rounds`, only until all have their first cards. `cold` empties every cache."""
    everybody = await in_thread(people.log_in, entrants)
    tournament = await in_thread(_create, everybody, max(rounds, 1))
    async with crowd_at(stack) as crowd, bystanders_at(stack) as bystanders:
        lost_before = await crowd.lost_turns()
        for number, person in enumerate(everybody):
            # The others wait for the next round at their table.
            crowd.add(person.session, returns_to_standings=number % 2 == 0)
        await crowd.come((visitor, tournament.get_absolute_url()) for visitor in crowd)
        await until(lambda: all_connected(crowd), 60)
        await in_thread(_begin, tournament)
        starts = []
        for number in range(1, max(rounds, 1) + 1):
            for visitor in crowd if cold else ():
                visitor.cache.clear()
            starts.append(await _round_start(stack, tournament, crowd, number))
        at_podium = not rounds or await until(lambda: _see_podium(crowd), MOST_ROUND_SECONDS)
        return {
            "errors": crowd.errors + (not at_podium),
            "lost_turns": await crowd.lost_turns() - lost_before,
            "last_cards_s": round(max(s.last_cards - s.first_table for s in starts), 1),
            "bystander": max(bystanders.ratio(s.first_table, s.last_cards) for s in starts),
            "seating_s": round(max(s.first_table - s.drawn for s in starts), 1),
            "seating_bystander": max(bystanders.ratio(s.drawn, s.first_table) for s in starts),
            "quiet_p95_ms": bystanders.quiet_ms,
            "seeded_share": await in_thread(_seeded_share, tournament),
            "clocks_given_back": await crowd.events(Event.Kind.OUTAGE),
            "requests": crowd.statuses.total(),
            "retried_503s": crowd.statuses["busy"],
            "unanswered": crowd.statuses["no answer"],
        }


async def _round_start(stack: Stack, tournament: Tournament, crowd: Crowd, number: int) -> Start:
    tables = Table.objects.filter(round__tournament=tournament, round__number=number)
    started = tables.exclude(match=None)
    await until(lambda: in_thread(tables.exists), MOST_ROUND_SECONDS)
    drawn_at = time.time()
    await until(lambda: in_thread(started.exists), MOST_ROUND_SECONDS)
    cpu = {process: process.cpu_seconds() for process in stack.processes.values()}
    own_cpu = time.process_time()

    def ready_times() -> list[float | None]:
        """Of each player's first page that showed this round's table."""
        firsts: list[dict[str, float]] = [{} for _ in crowd]
        for own, visitor in zip(firsts, crowd, strict=True):
            for page in visitor.tables:
                if page.ready_at:
                    own.setdefault(page.code, page.ready_at)
        return [[*own.values()][number - 1] if len(own) >= number else None for own in firsts]

    if not await until(lambda: all(ready_times()), 120):
        raise StackError(f"{ready_times().count(None)} players had no cards after two minutes")
    used = {process.name: round(process.cpu_seconds() - was, 1) for process, was in cpu.items()}
    print(f"  round {number}, CPU seconds: {used}, clients {time.process_time() - own_cpu:.1f}")
    began = await in_thread(lambda: min(started.values_list("match__started_at", flat=True)))
    await asyncio.sleep(1)
    return Start(drawn_at, began.timestamp(), max(filter(None, ready_times())))


def _see_podium(crowd: Crowd) -> bool:
    pages = [visitor.page for visitor in crowd if visitor.returns_to_standings]
    return all(page and 'class="podium"' in page.followed for page in pages)


def _create(everybody: list[people.Person], rounds: int) -> Tournament:
    tournament = creation.create(
        everybody[0].user,
        name="Büyük Akşam",
        game="batak",
        format="swiss",
        rounds=rounds,
        hands=1,
        cap=len(everybody),
        turn_seconds=TURN_SECONDS,
        break_seconds=BREAK_SECONDS,
        starts_at=timezone.now() + timedelta(minutes=25),
    )
    autoplay.enter_all(tournament, [person.user for person in everybody])
    return tournament


def _begin(tournament: Tournament) -> None:
    with store.changing(tournament.pk) as current:
        current.starts_at = timezone.now()


def _seeded_share(tournament: Tournament) -> float:
    seeds = list(store.tables_of(tournament).values_list("deal_set__seeds", flat=True))
    return round(sum(map(bool, seeds)) / len(seeds), 3)
