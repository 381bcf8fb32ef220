"""What is cleared away on a schedule, and after how long."""

import math
from collections.abc import Iterator
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.signals import expiring
from games.matches.models import DealSet, Seat
from games.rooms import notices, seating
from games.rooms.models import ChatLine, Room, RoomSeat
from kagitoyna.core import steps
from kagitoyna.core.errors import Refused

# Long enough to go and send the invitation from another app.
HOST_ABSENT_FOR = timedelta(minutes=3)
SEAT_KEPT_FOR = timedelta(minutes=15)
ROOM_KEPT_FOR = timedelta(days=7)
GUEST_KEPT_FOR = timedelta(days=30)
CHAT_KEPT_FOR = timedelta(days=90)
BATCH = 200


def free_forgotten_seats() -> None:
    now = timezone.now()
    waiting = _waiting()
    for seat in waiting.filter(seen_at__lt=now - HOST_ABSENT_FOR).select_related("room"):
        if seat.user_id and seat.seen_at < now - SEAT_KEPT_FOR:
            seating.leave(seat.room_id, seat.user_id, notices.FREED)
        elif seat.user_id == seat.room.host_id:
            seating.replace_absent_host(seat.room_id)
    unattended = Room.objects.filter(closed_at=None, created_at__lt=now - HOST_ABSENT_FOR)
    for room in unattended.exclude(pk__in=waiting.values("room_id")):
        seating.replace_absent_host(room.pk)


def remove_old_rows(seconds: float = math.inf) -> bool:
    """Returns whether it stopped for want of time."""
    return steps.take(removals(), seconds)


def removals() -> Iterator[int]:
    now = timezone.now()
    yield from steps.deleting(Session.objects.filter(expire_date__lt=now))
    yield from steps.deleting(ChatLine.objects.filter(at__lt=now - CHAT_KEPT_FOR))
    while rooms := Room.objects.filter(closed_at__lt=now - ROOM_KEPT_FOR)[:BATCH]:
        for room in rooms:
            with transaction.atomic():
                room.delete()
                DealSet.objects.filter(pk=room.deal_set_id, sealed=False).delete()
            yield 1
    since = now - GUEST_KEPT_FOR
    lately = Seat.objects.filter(user=OuterRef("pk"), match__started_at__gte=since)
    waiting = _waiting().filter(user=OuterRef("pk"))
    guests = User.objects.filter(is_guest=True, date_joined__lt=since)
    idle = guests.filter(~Exists(lately), ~Exists(waiting))
    for batch in steps.batches(guests, size=BATCH):
        for (guest_id,) in idle.filter(pk__range=(batch[0][0], batch[-1][0])).values_list("pk"):
            yield _remove_guest(idle.filter(pk=guest_id))


def _waiting() -> QuerySet[RoomSeat]:
    return RoomSeat.objects.filter(room__closed_at=None).exclude(user=None)


def _remove_guest(if_idle: QuerySet[User]) -> bool:
    """Their matches stay whole, under the name that they played with."""
    try:
        with transaction.atomic():
            # They may have come back, or registered, since the list was made.
            if guest := if_idle.select_for_update().first():
                expiring.send(User, user=guest)
                guest.seats.update(user=None)
                guest.delete()
    except Refused:
        return False
    return guest is not None
