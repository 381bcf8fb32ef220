"""Who is asking: the logged-in account, else the session's guest, else nobody."""

import secrets
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import sanctions
from accounts.models import User
from kagitoyna.core.limits import Limit, address_of
from kagitoyna.core.storable import is_storable

GUEST_KEY = "guest"
NEW_GUESTS = Limit("guests", 300, 3600)


def player_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else _guest_of(request.session)


def player_of_session(session: SessionBase) -> User | None:
    # A socket's cookie has passed no middleware.
    if not is_storable(session.session_key or ""):
        return None
    request = HttpRequest()
    request.session = session
    request.user = auth.get_user(request)
    return player_of(request)


def player_or_new_guest(request: HttpRequest, name: str = "") -> User:
    """`name` names a new guest or renames the present one; an account keeps its own."""
    player = player_of(request)
    if player is None:
        NEW_GUESTS.spend(address_of(request))
        # No account can take a name with a colon.
        username = f"guest:{secrets.token_hex(8)}"
        player = User.objects.create_user(username, is_guest=True, guest_name=name)
        request.session[GUEST_KEY] = player.pk
    elif player.is_guest and name and name != player.guest_name:
        sanctions.check_may_rename(player)
        player.guest_name = name
        player.save(update_fields=["guest_name"])
    return player


def player_context(request: HttpRequest) -> dict[str, Any]:
    return {"player": SimpleLazyObject(lambda: player_of(request))}


def _guest_of(session: SessionBase) -> User | None:
    if GUEST_KEY not in session:
        return None
    return User.objects.filter(pk=session[GUEST_KEY], is_guest=True, is_active=True).first()
