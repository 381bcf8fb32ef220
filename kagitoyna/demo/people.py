"""The sample accounts. "Örnek" means sample."""

import secrets
from typing import NamedTuple

from django.contrib.auth.hashers import make_password

from accounts import ledger
from accounts.models import User
from games.disputes import moderators

ADMIN = "admin"
MODERATOR = "Hakem_örnek"
PLAYERS = tuple(
    f"{name}_örnek" for name in ("Ayşe", "Barış", "Çağla", "Doğan", "Elif", "Işık", "İrem", "Ömer")
)


class Passwords(NamedTuple):
    admin: str
    moderator: str
    players: str


def new_passwords() -> Passwords:
    return Passwords(*(secrets.token_hex(10) for _field in Passwords._fields))


def create_staff(passwords: Passwords) -> User:
    """Returns the administrator."""
    moderators.appoint(_account(MODERATOR, make_password(passwords.moderator)))
    return _account(ADMIN, make_password(passwords.admin), is_staff=True, is_superuser=True)


def create_players(passwords: Passwords) -> list[User]:
    # Hashed once, because a hash is slow on purpose.
    hashed = make_password(passwords.players)
    return [_account(name, hashed) for name in PLAYERS]


def _account(name: str, hashed_password: str, **rights: bool) -> User:
    user = User.objects.create(username=name, password=hashed_password, **rights)
    ledger.open_account(user.pk)
    return user
