"""The pages that list people, matches or results: on a small site, then on a large one."""

import asyncio
import statistics
import time
from functools import partial

import httpx
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Balance, LedgerEntry, User
from games.matches.creation import Player, start_match
from games.matches.models import DealSet, Match, Seat
from games.ratings.models import Rating
from games.rooms import seating
from kagitoyna.core.database import in_thread
from tools.bench import club_season, daily_field
from tools.bench.copies import BASE, COPIES, copy
from tools.bench.load import Figures, beside_a_table
from tools.players import people
from tools.stack import Stack
from tools.stack.process import wait_for
from tournaments.rehearsal import real_cards

# The viewer sat at one match in so many.
VIEWERS_SHARE = 20
FETCHES = 20
# A season's members and nights, and a round's entrants.
SMALL, LARGE = (8, 2, 8), (300, 40, 256)


async def pages(stack: Stack, seconds: int) -> Figures:
    figures = await in_thread(_measure, stack.web_ports[0])
    await in_thread(stack.wait_until_quiet)
    for name, work in ("quiet", daily_field.rest), ("counting", daily_field.keep_counting):
        start = partial(asyncio.get_running_loop().run_in_executor, None, work, seconds)
        found = figures[f"daily_{name}"] = await beside_a_table(stack, start)
        figures["errors"] += found.pop("errors")
    return figures


def _measure(port: int) -> Figures:
    viewer, *others = people.log_in(4)
    players = [Player(person.user, "orta") for person in (viewer, *others)]
    match = start_match(players, Match.Kind.ROOM, game="batak", hands=1, rated=True)
    wait_for(Match.objects.filter(rated_revision=1).exists, "the first match")
    board = reverse("profiles:leaderboard", args=["batak"])
    history = reverse("profiles:profile", args=[viewer.user.username])
    entry = daily_field.first_try(viewer.user)
    paths = {
        "home": "/",
        "daily": reverse("daily:today", args=["batak"]),
        "ratings": reverse("profiles:ratings", args=["batak"]),
        "player_search": f"{reverse('profiles:find')}?q=kopya77",
        "lobby": reverse("rooms:lobby"),
        "leaderboard": board,
        "leaderboard_last_page": f"{board}?page={COPIES}",
        "history": history,
        "history_last_page": f"{history}?page={COPIES}",
    }
    _fill_lobby(1)
    small = {name: _queries(path, viewer.session) for name, path in paths.items()}
    for name, path in _organisers_pages(viewer.user, *SMALL).items():
        small[name] = _queries(path, viewer.session)
    paths |= _organisers_pages(viewer.user, *LARGE)
    _fill_lobby(50)
    _multiply(match, viewer.user)
    daily_field.multiply(entry)
    figures: Figures = {}
    cookies = {"sessionid": viewer.session}
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", cookies=cookies, trust_env=False) as web:
        for name, path in paths.items():
            answers = [_timed(web, path) for _ in range(FETCHES)]
            queries = [small[name], _queries(path, viewer.session)]
            figures[name] = {"ms": round(statistics.median(answers) * 1000), "queries": queries}
    return {"pages": figures, "errors": 0}


def _organisers_pages(user: User, members: int, nights: int, entrants: int) -> dict[str, str]:
    season = club_season.season(user, members, nights, players=members)
    of_round = real_cards.pages(real_cards.sample(user, entrants=entrants))
    return club_season.pages(season) | {f"real_cards_{k}": path for k, path in of_round.items()}


def _timed(web: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    web.get(path).raise_for_status()
    return time.perf_counter() - began


def _queries(path: str, session: str) -> int:
    client = Client(headers={"host": "localhost"})
    client.cookies["sessionid"] = session
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def _fill_lobby(count: int) -> None:
    people.new_tables(count)
    for host in people.log_in(count):
        seating.open_room(host.user, game="batak")


def _multiply(match: Match, viewer: User) -> None:
    """Copies of one real account and one real match, with their seats and points."""
    own, name, code = f"{BASE} + n", "'kopya' || n", "'c' || n"

    def sitter(seat: str) -> str:
        is_viewer = f"{seat} = 0 AND mod(n, {VIEWERS_SHARE}) = 0"
        stranger = f"{BASE} + 1 + mod(n + {seat} * 7919, {COPIES})"
        return f"CASE WHEN {is_viewer} THEN {viewer.pk} ELSE {stranger} END"

    with transaction.atomic():
        copy(User, f"id = {viewer.pk}", id=own, username=name, name_key=name)
        copy(Balance, f"user_id = {viewer.pk}", user_id=own, points="1000 + mod(n * 37, 1000)")
        copy(Rating, f"user_id = {viewer.pk}", user_id=own, mean="mod(n * 37, 999)", ranked="true")
        copy(DealSet, f"id = {match.deal_set_id}", id=own, commitment="md5(n::text)")
        copy(Match, f"id = {match.pk}", id=own, code=code, deal_set_id=own)
        copy(Seat, f"match_id = {match.pk}", match_id=own, user_id=sitter('"index"'))
        copy(
            LedgerEntry,
            f"match_code = '{match.code}'",
            user_id=sitter("right(key, 1)::int"),
            key="key || ':' || n",
            match_code=code,
        )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
