"""Logged-in accounts and their tables, made straight in the site's database."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts import ledger
from accounts.models import User
from games import rules
from games.matches.creation import Player, start_match
from games.matches.models import Match
from tools.players.wire import Ticket

# The measured load, which stays the same when the catalogue grows.
GAMES = ("batak", "yanik")


class Person(NamedTuple):
    user: User
    session: str


@transaction.atomic
def log_in(count: int) -> list[Person]:
    people = []
    for _ in range(count):
        user = User.objects.create_user(f"oyuncu{secrets.token_hex(5)}")
        ledger.open_account(user.pk)
        session = SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session.create()
        people.append(Person(user, str(session.session_key)))
    return people


def start(people: Sequence[Person], game: str, **terms: Any) -> Match:
    """`usta` takes the seats that are left."""
    seats = rules.GAMES[game].seats
    players = [Player(person.user) for person in people] + [Player(level="usta")] * seats
    return start_match(players[:seats], Match.Kind.ROOM, game=game, **terms)


def new_tables(count: int, games: Sequence[str] = GAMES, **terms: Any) -> list[list[Ticket]]:
    """A person in every seat, playing for points, with the games in turn."""
    tables, terms = [], {"rated": True, "turn_seconds": 600, **terms}
    for number in range(count):
        game = games[number % len(games)]
        match = start(people := log_in(rules.GAMES[game].seats), game, **terms)
        tables.append([Ticket(match.code, match.game, person.session) for person in people])
    return tables
