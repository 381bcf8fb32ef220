"""Finding people a room: "Hemen oyna", and the rematch of a table."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.matches import deals
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.matches.models import Match
from games.rooms import seating
from games.rooms.models import AWAY_AFTER, Room, RoomSeat
from kagitoyna.core.errors import Forbidden, Refused

BOTS_OFFERED_AFTER = timedelta(seconds=10)


def join_fitting_room(user: User, game: str) -> Room | None:
    """The fullest, then the oldest, public room without points where somebody is waiting."""
    sanctions.check_may_play(user)
    for room in _fitting_rooms(user, game)[:5]:
        try:
            seating.sit(room.pk, user)
        except Refused:
            continue
        return room
    waiting = Room.objects.filter(game=game, closed_at=None, eager=True, private=False)
    return waiting.filter(seats__user=user).first()


def open_eager_room(user: User, game: str) -> Room:
    return seating.open_room(user, game=game, turn_seconds=USUAL_TURN_SECONDS, eager=True)


def offers_bots(room: Room) -> bool:
    return room.eager and timezone.now() - room.created_at > BOTS_OFFERED_AFTER


def rematch(match: Match, user: User) -> Room:
    """Offer a rematch or accept the offer. Everyone keeps their seat, and the bots theirs."""
    seat = match.seats.filter(user=user).first()
    if seat is None:
        raise Forbidden(_("Only the players of a table can ask for its rematch."))
    if match.ended_at is None or match.kind != Match.Kind.ROOM:
        raise Refused(_("A rematch is for a room whose match has ended."))
    seating.check_may_join(user, rated=match.rated)
    room = _rematch_room(match, user)
    if room.match_id is None:
        taken = room.seats.filter(index=seat.index).exclude(user=user).exists()
        seating.sit(room.pk, user, None if taken else seat.index)
    return room


@transaction.atomic
def _rematch_room(match: Match, user: User) -> Room:
    # The lock makes two people who tap together meet in one room.
    Match.objects.select_for_update(no_key=True).values("pk").get(pk=match.pk)
    if room := Room.objects.filter(rematch_of=match).first():
        return room
    room = Room.objects.create(
        host=user, deal_set=deals.create(), eager=True, rematch_of=match, **match.terms()
    )
    for bot in match.seats.filter(user=None).exclude(level=""):
        RoomSeat.objects.create(room=room, index=bot.index, level=bot.level)
    return room


def _fitting_rooms(user: User, game: str) -> QuerySet[Room]:
    waiting = RoomSeat.objects.filter(room__closed_at=None)
    present = waiting.filter(seen_at__gt=timezone.now() - AWAY_AFTER).exclude(user=None)
    unwelcome = waiting.filter(Q(user__blocks__blocked=user) | Q(user__blocked_by__user=user))
    return (
        Room.objects.filter(game=game, closed_at=None, private=False, rated=False, rematch_of=None)
        .filter(pk__in=present.exclude(user=user).values("room_id"))
        .exclude(pk__in=unwelcome.values("room_id"))
        .annotate(taken=Count("seats"))
        .filter(taken__lt=4)
        .order_by("-taken", "created_at")
    )
