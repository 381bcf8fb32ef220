"""How a match went in time. It never reads what a move was, so it can show a running match."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import store
from games.matches.models import Event, LoggedMove, Match, Outage, Seat
from games.rooms.chat import PHRASES
from games.rooms.models import ChatLine

LONG_THINK_SECONDS = 10
TROUBLE = (Event.Kind.DISCONNECTED, Event.Kind.TIMED_OUT, Event.Kind.LEFT, Event.Kind.COVERED)


class Timing(NamedTuple):
    deal: int
    move: int  # within its deal, from 0
    seat: int
    by: str
    at: datetime
    seconds: float


@dataclass(frozen=True)
class Conduct:
    seat: Seat
    own_moves: int
    bot_moves: int
    median_seconds: float | None
    longest_seconds: float | None
    timeouts: int
    disconnections: int
    takeovers: int


@dataclass(frozen=True)
class Entry:
    at: datetime
    tone: str  # "event", "trouble", "server", "think" or "chat"
    name: str
    text: str
    after: Timing | None = None


def timings_of(match: Match) -> list[Timing]:
    timings: list[Timing] = []
    made: Counter[int] = Counter()
    for deal, seat, by, at, ms in match.moves.values_list("deal", "seat", "by", "at", "think_ms"):
        timings.append(Timing(deal, made[deal], seat, by, at, ms / 1000))
        made[deal] += 1
    return timings


def conduct_of(match: Match, timings: list[Timing]) -> list[Conduct]:
    events = Counter(match.events.values_list("seat", "kind"))

    def conduct(seat: Seat) -> Conduct:
        own = (timing for timing in timings if timing.seat == seat.index)
        moves = [timing for timing in own if timing.by not in LoggedMove.MECHANICAL]
        thinks = [move.seconds for move in moves if move.by == LoggedMove.By.PLAYER]
        return Conduct(
            seat,
            own_moves=len(thinks),
            bot_moves=len(moves) - len(thinks),
            median_seconds=median(thinks) if thinks else None,
            longest_seconds=max(thinks, default=None),
            timeouts=events[seat.index, Event.Kind.TIMED_OUT],
            disconnections=events[seat.index, Event.Kind.DISCONNECTED],
            takeovers=events[seat.index, Event.Kind.COVERED] + events[seat.index, Event.Kind.LEFT],
        )

    return [conduct(seat) for seat in match.seats.exclude(user=None)]


def entries_of(match: Match, timings: list[Timing]) -> list[Entry]:
    names = {seat.index: str(seat) for seat in match.seats.all()}
    writers = {seat.user_id: str(seat) for seat in match.seats.all()}
    entries = [_event_entry(event, names, timings) for event in match.events.all()]
    entries += [
        Entry(move.at, "think", names.get(move.seat, ""), _thought(move.seconds), move)
        for move in timings
        if move.by == LoggedMove.By.PLAYER and move.seconds >= LONG_THINK_SECONDS
    ]
    entries += [
        Entry(
            line.at,
            "chat",
            writers.get(line.user_id, line.name),
            str(PHRASES.get(line.phrase, line.text)),
        )
        for line in ChatLine.objects.filter(match=match)
    ]
    return sorted(entries + _outage_entries(match), key=lambda entry: entry.at)


def _event_entry(event: Event, names: dict[int, str], timings: list[Timing]) -> Entry:
    tone = "trouble" if event.kind in TROUBLE else "event"
    return Entry(
        event.at,
        "server" if event.kind == Event.Kind.OUTAGE else tone,
        "" if event.seat is None else names.get(event.seat, ""),
        event.get_kind_display(),
        timings[event.moves_before - 1] if 0 < event.moves_before <= len(timings) else None,
    )


def _thought(seconds: float) -> str:
    return _("Thought for %(seconds)d s") % {"seconds": seconds}


def _outage_entries(match: Match) -> list[Entry]:
    began, ended = match.started_at.timestamp(), (match.ended_at or timezone.now()).timestamp()
    words = _("A part of the site was down for %(seconds)d s")
    return [
        Entry(store.moment(down.began), "server", "", words % {"seconds": down.ended - down.began})
        for down in Outage.objects.filter(ended__gte=began, began__lte=ended)
    ]
