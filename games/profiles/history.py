"""A person's matches and ledger as lists, each in a fixed number of queries."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Sum, Window

from accounts.models import LedgerEntry, User
from games.matches import access
from games.matches.models import Seat


def known_seats(person: User, viewer: User | None) -> QuerySet[Seat]:
    """The person's seats, newest first. This is `games.matches.access` for a whole list."""
    seats = person.seats.order_by("-match_id")
    if viewer is None:
        seats = seats.filter(match__private=False)
    elif viewer != person and not viewer.is_staff:
        sat_together = Exists(viewer.seats.filter(match=OuterRef("match")))
        seats = seats.filter(Q(match__private=False) | sat_together)
    return seats


def matches_of(person: User, viewer: User | None) -> QuerySet[Seat]:
    table = Seat.objects.select_related("user")
    return (
        known_seats(person, viewer)
        .select_related("match")
        .defer("match__live")
        .annotate(has_replay=access.revealed(), change=F("payout") - F("burns"))
        .prefetch_related(Prefetch("match__seats", table))
    )


def ledger_of(person: User, game: str) -> QuerySet[Any]:
    """Newest first, each entry with the `balance` after it."""
    entries = LedgerEntry.objects.filter(user=person, game=game)
    return entries.annotate(balance=Window(Sum("amount"), order_by="id")).order_by("-id")
