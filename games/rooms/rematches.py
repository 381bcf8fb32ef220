"""The rematch of a table: a room on the same terms, which starts when everybody is back."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import deals
from games.matches.models import Match
from games.rooms import notices, seating
from games.rooms.models import Room, RoomSeat
from kagitoyna.core.errors import Forbidden, Refused


def rematch(match: Match, user: User) -> Room:
    """Offer a rematch or accept the offer. Everyone keeps their seat, and the bots theirs.

    If the others have gone on without this person, it is the next rematch that they wait for.
    """
    seat = match.seats.filter(user=user).first()
    if seat is None:
        raise Forbidden(_("Only the players of a table can ask for its rematch."))
    if match.ended_at is None or match.kind != Match.Kind.ROOM:
        raise Refused(_("A rematch is for a table whose match has ended."))
    room = _join(match, user, seat.index)
    while room.match and (room.match.ended_at or not room.match.seats.filter(user=user)):
        room = _join(room.match, user, seat.index)
    if room.match is None:
        seating.leave_rooms(user.pk, but=room.pk)
    return room


def waiting_for(match: Match, user: User) -> list[RoomSeat]:
    """The others who have asked for this rematch and are still there."""
    seats = RoomSeat.objects.filter(
        room__rematch_of=match, room__closed_at=None, room__rematch_of__seats__user=user
    )
    others = seats.exclude(user=None).exclude(user=user).select_related("user")
    return [seat for seat in others if not seat.away]


def running_before(room: Room) -> Match | None:
    """The match whose end a latecomer is waiting for."""
    before = room.rematch_of
    return before if before and before.ended_at is None else None


@transaction.atomic
def _join(match: Match, user: User, index: int) -> Room:
    """Seats them, unless the room has started."""
    # The locks make two people who tap together meet, and keep the last one from closing the room.
    Match.objects.select_for_update(no_key=True).values("pk").get(pk=match.pk)
    rooms = Room.objects.select_for_update(no_key=True)
    room = rooms.filter(rematch_of=match).first() or _open(match, user)
    if room.match_id is None and not room.seats.filter(user=user).exists():
        # A bot that was given their seat hands it back.
        room.seats.filter(index=index, user=None).delete()
        taken = room.seats.filter(index=index).exists()
        seating.take_seat(room.pk, user, None if taken else index)
    return room


def _open(match: Match, host: User) -> Room:
    room = Room.objects.create(
        host=host, deal_set=deals.create(), eager=True, rematch_of=match, **match.terms()
    )
    for bot in match.seats.filter(user=None).exclude(level=""):
        RoomSeat.objects.create(room=room, index=bot.index, level=bot.level)
    notices.rematch_offered(match, host.pk)
    return room
