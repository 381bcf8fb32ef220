"""The lobby's two lists. A process renders each table once, however many people look."""

import hashlib
import threading
import time
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Prefetch
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.matches.models import Match
from games.rooms.models import Room, RoomSeat
from games.rooms.seating import LOBBY_GROUP
from games.rooms.teams import teams_of
from games.rules import GAMES
from kagitoyna.core import push

MOST_LISTED = 40
# A table pauses, or a player is renamed, without a poke.
KEPT_SECONDS = 10

# HTML by a key that changes with it, in the order shown.
Cards = dict[str, SafeString]


class Listing(NamedTuple):
    waiting: Cards
    running: Cards
    poke: float = 0
    made_at: float = 0


_kept: dict[tuple[str, str], Listing] = {}
_making = threading.Lock()


def current(game: str, language: str) -> Listing:
    """`game` is empty for all games."""
    poke = push.last_poke(LOBBY_GROUP)
    with _making:
        kept = _kept.get((game, language), Listing({}, {}))
        # Without the cache each call has a new `poke`, and so a new listing.
        if kept.poke != poke or time.time() - kept.made_at > KEPT_SECONDS:
            games = [game] if game else list(GAMES)
            with translation.override(language):
                waiting = _cards(_rooms(games), "room", kept.waiting)
                running = _cards(_matches(games), "match", kept.running)
            kept = _kept[game, language] = Listing(waiting, running, poke, time.time())
        return kept


def _rooms(games: list[str]) -> Iterable[Room]:
    seats = Prefetch("seats", RoomSeat.objects.select_related("user").order_by("index"))
    rooms = Room.objects.filter(game__in=games, closed_at=None, private=False, rematch_of=None)
    return rooms.order_by("-created_at").prefetch_related(seats)[:MOST_LISTED]


def _matches(games: list[str]) -> Iterable[Match]:
    # A tournament lists its own tables, to those who may know of it.
    running = Match.objects.filter(
        kind=Match.Kind.ROOM, game__in=games, ended_at=None, private=False
    ).exclude(status=Match.Status.PAUSED)
    return running.defer("live").order_by("-started_at").prefetch_related("seats")[:MOST_LISTED]


def _cards(tables: Iterable[Room | Match], kind: str, rendered: Cards) -> Cards:
    cards = {}
    for table in tables:
        sitters = [(seat.index, seat.user_id, str(seat), seat.level) for seat in table.seats.all()]
        facts = repr((kind, table.code, table.terms(), sitters))
        key = hashlib.sha256(facts.encode()).hexdigest()[:10]
        context = {kind: table, "key": key, "teams": teams_of(table, table.seats.all())}
        cards[key] = rendered.get(key) or render_to_string(f"rooms/_listed_{kind}.html", context)
    return cards
