"""The club's own table: one address, behind which rooms open and close."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from clubs import access
from clubs.models import Club, Member, TableMatch, TableRoom
from games.matches.models import Match
from games.rooms import seating
from games.rooms.models import AWAY_AFTER, Room, RoomSeat
from kagitoyna.core.errors import Forbidden, Refused

# A page that asks every few seconds writes only this often.
NOTED_EVERY = timedelta(seconds=15)
MOST_SHOWN = 50


def may_sit(club: Club, user: User | None, member: Member | None) -> bool:
    """Where anyone could join at once, anyone may sit, so four friends need only one account."""
    if member:
        return True
    if club.by_approval or club.seen_by == Club.SeenBy.MEMBERS:
        return False
    return not (user and club.members.filter(user=user, state__in=Member.KEPT_OUT).exists())


def check_may_sit(club: Club, user: User | None) -> None:
    if not may_sit(club, user, access.membership(club, user)):
        raise Forbidden(_("This table is for the club's members. Join the club first."))


def sit(club_id: int, user: User) -> Room:
    """In the fullest room that has a free seat, or else in a new one."""
    with access.changing(club_id) as club:
        check_may_sit(club, user)
        room = _seat_somewhere(club, user) or _open(club, user)
    seating.leave_rooms(user.pk, but=room.pk)
    return room


def waiting_rooms(club: Club) -> QuerySet[Room]:
    seats = Prefetch("seats", RoomSeat.objects.select_related("user"))
    rooms = Room.objects.filter(club_room__club=club, closed_at=None)
    return rooms.order_by("pk").prefetch_related(seats)[:MOST_SHOWN]


def matches_in_play(club: Club) -> QuerySet[Match]:
    running = Match.objects.filter(club_match__club=club, status=Match.Status.RUNNING)
    return running.defer("live").order_by("pk").prefetch_related("seats")[:MOST_SHOWN]


def note_presence(member: Member) -> None:
    now = timezone.now()
    if member.seen_at is None or now - member.seen_at > NOTED_EVERY:
        Member.objects.filter(pk=member.pk).update(seen_at=now)


def looking_on(club: Club) -> QuerySet[Member]:
    """The members who have the table's page open."""
    return club.members.present().filter(seen_at__gt=timezone.now() - AWAY_AFTER)


def follow(room: Room, *, is_new: bool) -> None:
    """A rematch stays at the club's table, and a match is noted before its room is cleared away."""
    if is_new and room.rematch_of_id:
        if before := TableMatch.objects.filter(match=room.rematch_of_id).first():
            TableRoom.objects.create(club_id=before.club_id, room=room)
    elif room.match_id and (own := TableRoom.objects.filter(room=room).first()):
        TableMatch.objects.get_or_create(club_id=own.club_id, match_id=room.match_id)


def _seat_somewhere(club: Club, user: User) -> Room | None:
    rooms = sorted(waiting_rooms(club), key=lambda room: -len(room.present()))
    for room in rooms:
        if any(seat.user_id == user.pk for seat in room.seats.all()):
            return room
    for room in rooms:
        # A rematch keeps its seats for those who had them.
        if not room.eager and room.terms() == club.terms():
            with suppress(Refused):
                seating.take_seat(room.pk, user, None)
                return room
    return None


def _open(club: Club, user: User) -> Room:
    room = seating.open_room(user, **club.terms())
    TableRoom.objects.create(club=club, room=room)
    return room
