"""Accounts and matches, made without the site's forms. Runs inside the site's Django."""

from typing import Any

from accounts import ledger
from accounts.models import User
from games.catalogue import NAMES
from games.matches.creation import Player, start_match
from games.matches.models import Match
from games.rules import GAMES

PASSWORD = "kahve-ve-kagit-42"


def account(name: str, **fields: Any) -> User:
    user = User.objects.create_user(name, password=PASSWORD, **fields)
    ledger.open_account(user.pk)
    return user


def table(
    *users: User | None,
    game: str = NAMES[0],
    kind: Match.Kind = Match.Kind.ROOM,
    hands: int = 1,
    turn_seconds: int | None = 30,
    **terms: Any,
) -> Match:
    """`users` from seat 0 on, and bots in the other seats."""
    seats = GAMES[game].seats
    sitters = (*users, *[None] * seats)[:seats]
    players = [Player(user) if user else Player(level="orta") for user in sitters]
    return start_match(players, kind, game=game, hands=hands, turn_seconds=turn_seconds, **terms)
