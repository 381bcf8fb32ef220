"""What the views of this app share."""

import secrets

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import player_of, player_or_new_guest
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


def count_new_table(request: HttpRequest, player: User) -> None:
    TABLES_A_PERSON.spend(player.pk)
    TABLES_AN_ADDRESS.spend(address_of(request))
