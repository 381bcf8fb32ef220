"""Crowds of browsers on the production stack, with turns of 30 s and the tables' usual pauses."""

import asyncio
import random
import signal
import time

from django.contrib.auth.hashers import make_password
from django.urls import reverse

from accounts.models import User
from games.matches.models import Seat
from games.replays import reviews
from games.replays.models import Review
from games.rooms.listing import MOST_LISTED
from kagitoyna.core.database import in_thread
from kagitoyna.core.metrics import LATENESS
from tools.bench import tournament_night
from tools.bench.crowd import TURN_SECONDS, all_connected, bystanders_at, crowd_at, until
from tools.bench.load import Figures
from tools.players import people
from tools.players.seat import TablePage, Visitor
from tools.stack import Stack

CROWD = 1000
LOGINS, LOGIN_SECONDS = 200, 10
SECONDS_A_ROOM = 2
COACHED_TABLES, REVIEWS = 100, 50
PASSWORD = "çay-demli-olsun"


async def tournament(stack: Stack, seconds: int) -> Figures:
    return prefixed("evening", await tournament_night.play(stack, CROWD, rounds=2))


async def round_start(stack: Stack, seconds: int) -> Figures:
    """The first minutes of `tournament`, for tuning."""
    return prefixed("start", await tournament_night.play(stack, CROWD, rounds=0))


async def storm(stack: Stack, seconds: int) -> Figures:
    async with crowd_at(stack) as crowd:
        lost_before = await crowd.lost_turns()
        await crowd.sit_at(CROWD // 4)
        await until(lambda: all_connected(crowd), 60)
        await asyncio.sleep(5)
        web, killed_at = stack.processes["web1"], time.time()
        await asyncio.to_thread(web.stop, signal.SIGKILL)
        await asyncio.sleep(1)
        stack.launch(web)
        await until(lambda: all_connected(crowd), 90)
        opened = [visitor.page.caught_up_at or time.time() for visitor in crowd if visitor.page]
        # Long enough for any turn that began in the storm to run out.
        await asyncio.sleep(TURN_SECONDS + 3)
        figures = {
            "back_s": round(max(opened) - killed_at, 1),
            "sockets": sum(moment > killed_at for moment in opened),
            "lost_turns": await crowd.lost_turns() - lost_before,
            "errors": crowd.errors,
        }
    return prefixed("storm", figures)


async def lobby(stack: Stack, seconds: int) -> Figures:
    async with crowd_at(stack) as crowd, bystanders_at(stack) as bystanders:
        await in_thread(people.new_tables, MOST_LISTED)
        rooms = MOST_LISTED + seconds // SECONDS_A_ROOM
        sessions = [person.session for person in await in_thread(people.log_in, CROWD + rooms)]
        hosts, viewers = map(crowd.add, sessions[CROWD:]), [*map(crowd.add, sessions[:CROWD])]
        for _ in range(MOST_LISTED):
            await _open_room(host := next(hosts))
            await host.close()
        await crowd.come((viewer, reverse("rooms:lobby")) for viewer in viewers)
        await until(lambda: all_connected(viewers), 60)
        began = time.time()
        for host in hosts:
            await asyncio.gather(_open_room(host), asyncio.sleep(SECONDS_A_ROOM))
        ended = time.time()
        await (latest := crowd.add()).visit(reverse("rooms:lobby"))
        await asyncio.sleep(1)
        shown = [viewer.page.listed for viewer in [*viewers, latest] if viewer.page]
        figures = {
            "bystander": bystanders.ratio(began, ended),
            "bystander_ms": [bystanders.quiet_ms, bystanders.p95_ms(began, ended)],
            "errors": crowd.errors + sum(listed != shown[-1] for listed in shown),
        }
    return prefixed("lobby", figures)


async def logins(stack: Stack, seconds: int) -> Figures:
    names = await in_thread(_accounts_with_passwords)

    async def log_in(visitor: Visitor, name: str) -> bool:
        await asyncio.sleep(random.uniform(0, LOGIN_SECONDS))
        await visitor.visit(reverse("account_login"), {"login": name, "password": PASSWORD})
        return visitor.page is not None and reverse("account_logout") in visitor.page.html

    async with crowd_at(stack) as crowd, bystanders_at(stack) as bystanders:
        lost_before = await crowd.lost_turns()
        await crowd.sit_at(25)
        comers = [crowd.add() for _ in names]
        await crowd.come((visitor, reverse("account_login")) for visitor in comers)
        began = time.time()
        got_in = await asyncio.gather(*map(log_in, comers, names))
        ended = time.time()
        await asyncio.sleep(max(0, began + LOGIN_SECONDS + TURN_SECONDS - ended))
        lost_turns = await crowd.lost_turns() - lost_before
        figures = {
            "errors": crowd.errors + got_in.count(False) + lost_turns,
            "last_in_s": round(ended - began, 1),
            "retried_503s": crowd.statuses["busy"],
            "bystander": bystanders.ratio(began, ended),
        }
    return prefixed("logins", figures)


async def coach(stack: Stack, seconds: int) -> Figures:
    """People alone against three `usta`, asking for hints, while whole matches are reviewed."""
    async with crowd_at(stack) as crowd:
        reviewed = await crowd.sit_at(REVIEWS // 4 + 1, hands=3, thinking=lambda: 0)
        await until(lambda: all(one.tables[-1].sight.is_over for one in reviewed), 300)
        seats = Seat.objects.filter(match__code__in=[one.tables[-1].code for one in reviewed])
        players = []
        for number, person in enumerate(await in_thread(people.log_in, COACHED_TABLES)):
            match = await in_thread(people.start, [person], people.GAMES[number % 2])
            players.append(crowd.add(person.session))
            await players[-1].visit(match.get_absolute_url())
        before, began = await in_thread(_bot_lateness), time.time()
        await in_thread(lambda: [reviews.start(seat) for seat in seats[:REVIEWS]])
        hints = await _ask_for_hints(players, seconds)
        late = {bound: n - before[bound] for bound, n in (await in_thread(_bot_lateness)).items()}
        working = Review.objects.exclude(state=Review.State.DONE)
        is_done = await until(lambda: in_thread(lambda: not working.exists()), 300)
        webs = [member for web in stack.named("web") for member in web.family()]
        figures = {
            "bot_p95_late_s": next(bound for bound, n in late.items() if n >= 0.95 * late["+Inf"]),
            "bot_moves": late["+Inf"],
            "hints": len(hints),
            "hint_worst_s": round(max(hints), 2),
            "reviews_done_s": round(time.time() - began),
            "daphne_mb": max(member.memory_info().rss for member in webs) >> 20,
            "errors": crowd.errors + crowd.statuses[409] + (not is_done),
        }
    return prefixed("coach", figures)


def prefixed(row: str, figures: Figures) -> Figures:
    return {f"{row}_{key}": value for key, value in figures.items()} | {"errors": figures["errors"]}


async def _open_room(host: Visitor) -> None:
    await host.visit(reverse("rooms:create"))
    terms = {"game": "batak", "hands": "11", "turn_seconds": str(TURN_SECONDS)}
    await host.visit(reverse("rooms:create"), terms)
    if host.path == reverse("rooms:create"):
        host.crashes.append(RuntimeError("the room was refused"))


async def _ask_for_hints(players: list[Visitor], seconds: int) -> list[float]:
    """Two a second, each from someone whose turn has just come. Returns their times."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        pages = [one.tables[-1] for one in players]
        waiting = [page for page in pages if not page.sight.is_on_turn]
        await asyncio.sleep(0.5)
        page: TablePage | None = next((each for each in waiting if each.sight.is_on_turn), None)
        if page:
            began = time.monotonic()
            # Whoever asks for a hint waits for it.
            async with page.attention:
                await page.ask("POST", reverse("replays:hint", args=[page.code]))
            times.append(time.monotonic() - began)
    return times


def _bot_lateness() -> dict[str, float]:
    """How many bots' moves so far were late by at most each number of seconds."""
    (family,) = LATENESS.collect()
    buckets = [s for s in family.samples if s.labels["kind"] == "bot" and "le" in s.labels]
    return {sample.labels["le"]: sample.value for sample in buckets}


def _accounts_with_passwords() -> list[str]:
    users = [person.user for person in people.log_in(LOGINS)]
    User.objects.filter(pk__in=[user.pk for user in users]).update(password=make_password(PASSWORD))
    return [user.username for user in users]
