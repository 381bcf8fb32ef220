"""What is cleared away on a schedule, and after how long."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.signals import expiring
from games.matches.models import DealSet, Seat
from games.rooms import seating
from games.rooms.models import ChatLine, Room, RoomSeat
from kagitoyna.errors import Refused

# Long enough to go and send the invitation from another app.
HOST_ABSENT_FOR = timedelta(minutes=3)
SEAT_KEPT_FOR = timedelta(minutes=15)
ROOM_KEPT_FOR = timedelta(days=7)
GUEST_KEPT_FOR = timedelta(days=30)
CHAT_KEPT_FOR = timedelta(days=90)
BATCH = 1000


def free_forgotten_seats() -> None:
    now = timezone.now()
    waiting = _waiting()
    for seat in waiting.filter(seen_at__lt=now - HOST_ABSENT_FOR).select_related("room"):
        if seat.user_id and seat.seen_at < now - SEAT_KEPT_FOR:
            seating.leave(seat.room_id, seat.user_id)
        elif seat.user_id == seat.room.host_id:
            seating.replace_absent_host(seat.room_id)
    unattended = Room.objects.filter(closed_at=None, created_at__lt=now - HOST_ABSENT_FOR)
    for room in unattended.exclude(pk__in=waiting.values("room_id")):
        seating.replace_absent_host(room.pk)


def remove_old_rows() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    ChatLine.objects.filter(at__lt=now - CHAT_KEPT_FOR).delete()
    for room in Room.objects.filter(closed_at__lt=now - ROOM_KEPT_FOR)[:BATCH]:
        with transaction.atomic():
            room.delete()
            DealSet.objects.filter(pk=room.deal_set_id, sealed=False).delete()
    since = now - GUEST_KEPT_FOR
    guests = User.objects.filter(is_guest=True, date_joined__lt=since)
    lately = Seat.objects.filter(match__started_at__gte=since).exclude(user=None)
    idle = guests.exclude(pk__in=lately.values("user_id")).exclude(pk__in=_waiting().values("user"))
    for guest in idle.order_by("?")[:BATCH]:
        _remove_guest(guest)


def _waiting() -> QuerySet[RoomSeat]:
    return RoomSeat.objects.filter(room__closed_at=None).exclude(user=None)


def _remove_guest(guest: User) -> None:
    """Their matches stay whole, under the name that they played with."""
    with suppress(Refused), transaction.atomic():
        expiring.send(User, user=guest)
        guest.seats.update(user=None)
        guest.delete()
