"""A moment of a match: a deal and a move within it, both from 0 as in the record."""

from urllib.parse import urlencode

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from games.matches import store
from games.matches.models import Match


def moves_by_deal(match: Match) -> list[int]:
    counts = dict(match.moves.order_by().values_list("deal").annotate(Count("pk")))
    return [counts.get(deal, 0) for deal in range(store.live_of(match).deals)]


def words(deal: int, move: int | None) -> str:
    """People count from 1."""
    if move is None:
        return _("Deal %(deal)d") % {"deal": deal + 1}
    return _("Deal %(deal)d, move %(move)d") % {"deal": deal + 1, "move": move + 1}


def replay_url(code: str, deal: int | None, move: int | None, *, embed: bool = False) -> str:
    query = {"embed": 1 if embed else None, "deal": deal, "move": move}
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{reverse('replays:replay', args=[code])}?{given}".rstrip("?")
