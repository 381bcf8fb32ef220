"""The lobby's two lists. A process renders each table once, however many people look."""

import hashlib
import threading
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Prefetch
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.matches.models import Match, Seat
from games.matches.table.words import compass
from games.ratings.models import Rating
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
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return running.defer("live").order_by("-started_at").prefetch_related(seats)[:MOST_LISTED]


def add_ratings(tables: Iterable[tuple[str, Iterable[Any]]]) -> None:
    """For each game's seats, in one query: gives an account's seat its `rating`, in words."""
    owned = [(game, seat) for game, seats in tables for seat in seats if seat.user]
    rows = Rating.objects.filter(user__in=[seat.user_id for _game, seat in owned])
    stored = {(rating.game, rating.user_id): rating for rating in rows}
    for game, seat in owned:
        seat.rating = "" if seat.user.is_guest else str(stored.get((game, seat.user_id), Rating()))


def _cards(tables: Iterable[Room | Match], kind: str, rendered: Cards) -> Cards:
    cards = {}
    add_ratings((table.game, table.seats.all()) for table in tables)
    for table in tables:
        seats: dict[int, Any] = {seat.index: seat for seat in table.seats.all()}
        sitters = [
            (seat.index, seat.look, str(seat), seat.level, getattr(seat, "rating", ""))
            for seat in seats.values()
        ]
        facts = repr((kind, table.code, table.terms(), sitters))
        key = hashlib.sha256(facts.encode()).hexdigest()[:10]
        cards[key] = rendered.get(key) or _card(table, kind, key, seats)
    return cards


def _card(table: Room | Match, kind: str, key: str, seats: dict[int, Any]) -> SafeString:
    letters = {at: team.letter for team in teams_of(table, seats.values()) for at in team.seats}
    bearings = enumerate(compass(table.rules.seats))
    places = [(bearing, seats.get(at), letters.get(at)) for at, bearing in bearings]
    context = {kind: table, "table": table, "key": key, "places": places}
    return render_to_string(f"rooms/_listed_{kind}.html", context)
