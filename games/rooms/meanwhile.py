"""Keeping a place in the queue from another page, such as a table against the bots."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.rooms import notices, seating
from games.rooms.models import Room, RoomSeat
from kagitoyna.core.errors import Refused


def step_out(room: Room, user: User) -> None:
    own = room.seats.filter(user=user, room__closed_at=None)
    if not (room.is_queue and own.update(elsewhere=True, seen_at=timezone.now())):
        raise Refused(_("You are not waiting for opponents here."))


def keep_place(user: User) -> Room | None:
    """The queue that they wait in. Once it is full, only coming back keeps their seat."""
    waiting = RoomSeat.objects.filter(user=user, elsewhere=True, room__closed_at=None)
    seat = waiting.select_related("room").first()
    if seat is None:
        return None
    room = seat.room
    if not is_called(room, user):
        waiting.update(seen_at=timezone.now())
    elif seat.away:
        seating.leave(room.pk, user.pk, notices.FREED)
        return None
    return room


def is_called(room: Room, user: User) -> bool:
    """Whether every other seat has somebody who is there."""
    return sum(seat.user_id != user.pk for seat in room.present()) == room.rules.seats - 1
