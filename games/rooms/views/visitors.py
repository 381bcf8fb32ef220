"""What the views of this app share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from accounts.players import player_of, player_or_new_guest
from games.rooms import seating
from games.rules import GAMES
from kagitoyna.core.errors import Forbidden
from kagitoyna.core.limits import Limit, address_of

TABLES_AN_ADDRESS = Limit("tables-address", 600, 3600)
TABLES_A_PERSON = Limit("tables-person", 30, 600)


def known_game(game: str) -> str:
    if game not in GAMES:
        raise Http404
    return game


def named_player(request: HttpRequest, name: str, *, rated: bool = False) -> User:
    """Among other people a guest needs a name, so one is made up if none was given."""
    player = player_of(request)
    if rated and (player is None or player.is_guest):
        raise Forbidden(_("Tables with points are for accounts. Log in or register first."))
    if not name and not (player and player.name):
        name = _("Guest %(number)d") % {"number": 100 + secrets.randbelow(900)}
    return player_or_new_guest(request, name)


def present_player(request: HttpRequest) -> User:
    player = player_of(request)
    if player is None:
        raise Forbidden(_("You are not at this table."))
    return player


@contextmanager
def changing_tables(request: HttpRequest, player: User) -> Iterator[None]:
    """A person waits in one room at a time, and is told when that has cost them a seat."""
    before = set(seating.waited_in(player.pk))
    yield
    if before and before - set(seating.waited_in(player.pk)):
        messages.info(request, _("You have given up your seat at the other table."))


def go(request: HttpRequest, to: str) -> HttpResponse:
    response = redirect(to)
    return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response


def count_new_table(request: HttpRequest, player: User) -> None:
    TABLES_A_PERSON.spend(player.pk)
    TABLES_AN_ADDRESS.spend(address_of(request))
