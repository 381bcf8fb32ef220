"""Opening a room, taking and leaving its seats, and starting its match."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import Block, User
from games.matches import creation, deals, store
from games.matches.creation import Player
from games.matches.models import Level, Match
from games.rooms.models import AWAY_AFTER, Room, RoomSeat
from games.rules.seats import SEATS
from games.rules.shuffle import SEED_PATTERN
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.maintenance.notice import holds_matches

LOBBY_GROUP = "lobby"


def open_room(host: User, **fields: Any) -> Room:
    """`fields` are those of `Room`. The host takes the first seat."""
    with transaction.atomic():
        room = Room.objects.create(host=host, deal_set=deals.create(), **fields)
        _take_seat(room.pk, host, 0)
    leave_rooms(host.pk, but=room.pk)
    return room


def sit(room_id: int, user: User, index: int | None = None) -> None:
    """Take this seat, or any free one. Of two who race for a seat, one is refused."""
    _take_seat(room_id, user, index)
    leave_rooms(user.pk, but=room_id)


def leave(room_id: int, user_id: int) -> None:
    with transaction.atomic():
        room = _lock(room_id)
        if room.closed_at is None and room.seats.filter(user_id=user_id).delete()[0]:
            choose_host(room)
            _announce(room)


def leave_rooms(user_id: int, but: int | None = None) -> None:
    for room_id in _waited_in(user_id):
        if room_id != but:
            leave(room_id, user_id)


def hand_over(guest_id: int, user: User) -> None:
    """A guest's seat goes to the account that they logged in to, or is freed if it cannot."""
    for room_id in _waited_in(guest_id):
        with suppress(Refused):
            _replace_guest(room_id, guest_id, user)
            leave_rooms(user.pk, but=room_id)
    leave_rooms(guest_id)


def add_bot(room_id: int, host: User, index: int, level: str) -> None:
    with _changing(room_id, host) as room:
        _check_free(room, index)
        RoomSeat.objects.create(room=room, index=index, level=Level.USTA if room.rated else level)


def remove(room_id: int, host: User, seat_id: int) -> None:
    """By the seat's id, so that someone who has just sat down in its place is not hit."""
    with _changing(room_id, host) as room:
        if seat := room.seats.filter(pk=seat_id).exclude(user=host).first():
            if seat.user_id:
                room.removed.add(seat.user_id)
            seat.delete()


def give_seed(room_id: int, user: User, seed: str) -> None:
    if SEED_PATTERN.fullmatch(seed):
        with transaction.atomic():
            room = _lock(room_id)
            if room.closed_at is None:
                room.seats.filter(user=user).update(seed=seed, seen_at=timezone.now())


def start(room_id: int, host: User, level: str = Level.ORTA) -> Match | None:
    """Bots of `level` take the free seats. Pressing twice gives the same match.

    During maintenance there is no match yet, and the room starts by itself afterwards.
    """
    with transaction.atomic():
        if match := _lock(room_id).match:
            return match
        with _changing(room_id, host) as room:
            absent = [seat for seat in room.seats.exclude(user=host) if seat.away]
            if room.rated and absent:
                words = _("%(name)s is away and would lose points. Wait, or free that seat.")
                raise Refused(words % {"name": absent[0]})
            if holds_matches():
                _make_ready(room, level)
                return None
            return _start(room, level)


@transaction.atomic
def start_if_eager(room_id: int) -> None:
    """It waits for everyone's seed, which their page sends as soon as it opens."""
    room = _lock(room_id)
    seats = list(room.seats.all())
    ready = len(seats) == len(SEATS) and all(seat.seed or seat.level for seat in seats)
    # Whoever offered a rematch may have gone since, and would lose points without knowing.
    stakes_the_absent = room.rated and any(seat.away for seat in seats)
    wanted = room.eager and room.closed_at is None and ready and not stakes_the_absent
    if wanted and not holds_matches():
        _start(room, Level.ORTA)
        _announce(room)


def start_held_rooms() -> None:
    """The full rooms that maintenance kept waiting, if somebody is still there."""
    present = Count("seats__user", filter=Q(seats__seen_at__gt=timezone.now() - AWAY_AFTER))
    waiting = Room.objects.filter(closed_at=None, eager=True)
    full = waiting.annotate(taken=Count("seats"), present=present).filter(taken=len(SEATS))
    room_ids = list(full.filter(present__gt=0).values_list("pk", flat=True))
    if room_ids and not holds_matches():
        for room_id in room_ids:
            with suppress(Refused):
                start_if_eager(room_id)


def choose_host(room: Room) -> None:
    """With the room locked: keep a host who is here, else take the longest seated who is."""
    people = list(room.seats.exclude(user=None))
    people.sort(key=lambda seat: (seat.away, seat.user_id != room.host_id))
    room.host_id = people[0].user_id if people else None
    room.closed_at = None if people else timezone.now()
    if not people:
        _announce_rematch(room)
        room.rematch_of = None
    room.save(update_fields=["host", "closed_at", "rematch_of"])


@transaction.atomic
def replace_absent_host(room_id: int) -> None:
    room = _lock(room_id)
    if room.closed_at is None:
        before = room.host_id
        choose_host(room)
        if room.host_id != before:
            _announce(room)


def check_may_join(user: User, *, rated: bool) -> None:
    sanctions.check_may_play(user, rated=rated)
    if rated and creation.running_rated_match(user):
        raise creation.busy_refusal(user)


def _take_seat(room_id: int, user: User, index: int | None) -> None:
    with _changing(room_id) as room:
        check_may_join(user, rated=room.rated)
        blocked = Block.objects.filter(user_id=room.host_id or 0, blocked=user).exists()
        if blocked or room.removed.filter(pk=user.pk).exists():
            raise Forbidden(_("The host does not want you at this table."))
        held = dict(room.seats.values_list("index", "user_id"))
        if user.pk in held.values() and (index is None or held.get(index) == user.pk):
            return
        if index is None:
            index = next((free for free in SEATS if free not in held), None)
        if index is None:
            raise Refused(_("This table is full."))
        _check_free(room, index)
        RoomSeat.objects.update_or_create(room=room, user=user, defaults={"index": index})


def _waited_in(user_id: int) -> list[int]:
    seats = RoomSeat.objects.filter(user_id=user_id, room__closed_at=None)
    return list(seats.values_list("room_id", flat=True))


def _replace_guest(room_id: int, guest_id: int, user: User) -> None:
    with _changing(room_id) as room:
        if seat := room.seats.filter(user_id=guest_id).first():
            seat.delete()
            _take_seat(room_id, user, seat.index)
            room.seats.filter(user=user).update(seed=seat.seed, seen_at=timezone.now())
            if room.host_id == guest_id:
                room.host = user
                room.save(update_fields=["host"])


def _check_free(room: Room, index: int) -> None:
    if taken := room.seats.filter(index=index).first():
        raise Refused(_("That seat has just been taken by %(name)s.") % {"name": taken})


def _make_ready(room: Room, level: str) -> None:
    for index in set(SEATS) - set(room.seats.values_list("index", flat=True)):
        RoomSeat.objects.create(room=room, index=index, level=Level.USTA if room.rated else level)
    room.eager = True
    room.save(update_fields=["eager"])


def _start(room: Room, level: str) -> Match:
    players = [Player(level=level)] * len(SEATS)
    for seat in room.seats.select_related("user").order_by("index"):
        if seat.user:
            check_may_join(seat.user, rated=room.rated)
            deals.add_seed(room.deal_set_id, seat.seed)
        players[seat.index] = Player(seat.user, seat.level)
    match = creation.start_match(players, Match.Kind.ROOM, room.deal_set, **room.terms())
    room.match, room.closed_at = match, timezone.now()
    room.save(update_fields=["match", "closed_at"])
    for player in players:
        if player.user:
            push.send_to_page(player.user.pk, match.get_absolute_url())
    return match


@contextmanager
def _changing(room_id: int, host: User | None = None) -> Iterator[Room]:
    """With `host`, only if that person is the host."""
    with transaction.atomic():
        room = _lock(room_id)
        if room.closed_at is not None:
            started = _("This table has already started.")
            raise Refused(started if room.match_id else _("This room has closed."))
        if host and host.pk != room.host_id:
            raise Forbidden(_("Only the host can do that."))
        yield room
        _announce(room)


def _lock(room_id: int) -> Room:
    return Room.objects.select_for_update(no_key=True).get(pk=room_id)


def _announce(room: Room) -> None:
    push.poke(room.group, "room")
    if not room.private:
        push.poke(LOBBY_GROUP, "lobby")
    _announce_rematch(room)


def _announce_rematch(room: Room) -> None:
    if room.rematch_of_id:
        push.poke(store.group_of(room.rematch_of_id), "rematch")
