"""Opening a room, taking and leaving its seats, and starting its match."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import Block, User
from games.matches import creation, deals, store
from games.matches.creation import Player
from games.matches.models import Level, Match
from games.rooms import notices
from games.rooms.models import AWAY_AFTER, Room, RoomSeat
from games.rules.shuffle import SEED_PATTERN
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.maintenance.notice import holds_matches

LOBBY_GROUP = "lobby"
BOTS_OFFERED_AFTER = timedelta(seconds=10)


def open_room(host: User, **fields: Any) -> Room:
    """`fields` are those of `Room`. The host takes the first seat."""
    with transaction.atomic():
        room = Room.objects.create(host=host, deal_set=deals.create(), **fields)
        take_seat(room.pk, host, 0)
    leave_rooms(host.pk, but=room.pk)
    return room


def sit(room_id: int, user: User, index: int | None = None) -> None:
    """Take this seat, or any free one. Of two who race for a seat, one is refused."""
    take_seat(room_id, user, index)
    leave_rooms(user.pk, but=room_id)


def take_seat(room_id: int, user: User, index: int | None) -> None:
    """`sit` without leaving other rooms, for a caller that holds a lock."""
    with _changing(room_id) as room:
        check_may_join(user, rated=room.rated)
        blocked = Block.objects.filter(user_id=room.host_id or 0, blocked=user).exists()
        if blocked or room.removed.filter(pk=user.pk).exists():
            raise Forbidden(_("The host does not want you at this table."))
        own = room.seats.filter(user=user).first()
        if own and index in (None, own.index):
            return
        index = _make_space(room) if index is None else index
        if index is None:
            raise Refused(_("This table is full."))
        _check_free(room, index)
        RoomSeat.objects.update_or_create(room=room, user=user, defaults={"index": index})
        room.former.remove(user)
        if room.eager:
            choose_host(room)


@transaction.atomic
def reopen(room_id: int, user: User, index: int | None) -> None:
    """An invitation outlives its empty room: whoever sits down first is the host."""
    room = _lock(room_id)
    if room.closed_at and not (room.eager or room.match_id):
        room.closed_at, room.host, room.held = None, user, False
        room.save(update_fields=["closed_at", "host", "held"])
        take_seat(room_id, user, index)


def leave(room_id: int, user_id: int, notice: str = "") -> None:
    """`notice` is for someone who did not choose to."""
    with transaction.atomic():
        room = _lock(room_id)
        if room.closed_at is None and (seats := room.seats.filter(user_id=user_id)):
            _vacate(room, seats, notice)
            choose_host(room)
            _announce(room)
    # The seat may have moved since its owner's page was drawn.
    if room.merged_into_id:
        leave(room.merged_into_id, user_id, notice)


def leave_rooms(user_id: int, but: int | None = None) -> None:
    for room_id in waited_in(user_id):
        if room_id != but:
            leave(room_id, user_id)


def hand_over(guest_id: int, user: User) -> None:
    """A guest's seat goes to the account that they logged in to, or is freed if it cannot."""
    for room_id in waited_in(guest_id):
        with suppress(Refused):
            _replace_guest(room_id, guest_id, user)
            leave_rooms(user.pk, but=room_id)
    leave_rooms(guest_id)


def add_bot(room_id: int, host: User, index: int, level: str) -> None:
    with _changing(room_id, host) as room:
        _check_free(room, index)
        RoomSeat.objects.create(room=room, index=index, level=Level.USTA if room.rated else level)


def remove(room_id: int, host: User, seat_id: int, *, only_if_away: bool = False) -> None:
    """Someone who is there is kept out from now on. Someone who is away may sit down again.

    By the seat's id, so that someone who has just sat down in its place is not hit.
    """
    with _changing(room_id, host) as room:
        if seat := room.seats.filter(pk=seat_id).exclude(user=host).first():
            if seat.user_id and not seat.away:
                if only_if_away:
                    raise Refused(_("%(name)s has just come back.") % {"name": seat})
                room.removed.add(seat.user_id)
            _vacate(room, [seat], notices.FREED if seat.away else notices.REMOVED)


def pair_with(room_id: int, host: User, seat_id: int) -> None:
    """That sitter changes places with the host's partner: at a full table nobody else can move."""
    with _changing(room_id, host) as room:
        if room.eager:
            raise Refused(_("Only the host of a table that they opened can choose a partner."))
        own, chosen = room.seats.get(user=host), room.seats.filter(pk=seat_id).first()
        opposite = set(room.rules.side_of(room.options, own.index)) - {own.index}
        if not opposite:
            raise Refused(_("This table is not played in pairs."))
        if chosen is None or chosen == own:
            raise Refused(_("That player no longer has a seat here."))
        # By way of a number that no seat has, since two may never share one.
        partner, aside = min(opposite), room.rules.seats
        for now, then in ((partner, aside), (chosen.index, partner), (aside, chosen.index)):
            room.seats.filter(index=now).update(index=then)


def admit(room_id: int, host: User, user_id: int) -> None:
    with _changing(room_id, host) as room:
        room.removed.remove(user_id)


def merge(source_id: int, target_id: int) -> None:
    """Move a queue's people to another room: all who are there, and the absent if they fit."""
    with _changing(source_id) as source, _changing(target_id) as target:
        for seat in sorted(source.seats.all(), key=lambda seat: seat.away):
            if seat.user_id is None:
                continue
            index = _free_index(target) if seat.away else _make_space(target)
            if index is not None:
                # Without the seed, which was drawn for other deals.
                own = {"index": index, "seen_at": seat.seen_at, "elsewhere": seat.elsewhere}
                target.seats.get_or_create(user_id=seat.user_id, defaults=own)
                target.former.remove(seat.user_id)
            elif seat.away and seat.user_id:
                target.former.add(seat.user_id)
                notices.seat_lost(target, seat.user_id, notices.FREED)
            else:
                raise Refused(_("This table is full."))
            seat.delete()
        source.merged_into = target
        source.save(update_fields=["merged_into"])
        choose_host(source)
        choose_host(target)


def mark_present(room: Room, user: User) -> bool:
    """Returns whether they have a seat here, and were away or on another page."""
    seat = room.seats.filter(user=user, room__closed_at=None).first()
    if seat is None:
        return False
    room.seats.filter(pk=seat.pk).update(seen_at=timezone.now(), elsewhere=False)
    if seat.away or seat.elsewhere:
        _announce(room)
    return seat.away or seat.elsewhere


def mark_away(room: Room, user: User) -> None:
    """Their page has closed, so nobody need wait to find that out."""
    if room.seats.filter(user=user, elsewhere=False).update(seen_at=timezone.now() - AWAY_AFTER):
        _announce(room)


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
        with _changing(room_id) as room:
            if not may_start(room, host):
                raise Forbidden(_("Only the host can do that."))
            absent = [seat for seat in room.seats.exclude(user=host) if seat.away]
            if room.rated and absent and not room.is_queue:
                words = _("%(name)s is away and would lose points. Wait, or free that seat.")
                raise Refused(words % {"name": absent[0]})
            if room.is_queue:
                # Strangers should not sit through the clocks of someone who has gone.
                _vacate(room, absent, notices.FREED)
                choose_host(room)
            if holds_matches():
                _hold(room, level)
                return None
            return _start(room, level)


def offers_bots(room: Room) -> bool:
    return room.eager and timezone.now() - room.created_at > BOTS_OFFERED_AFTER


def may_start(room: Room, user: User) -> bool:
    """Nobody chose a queue's host, so nobody has to wait for them."""
    if user.pk == room.host_id:
        return True
    return room.is_queue and offers_bots(room) and room.seats.filter(user=user).exists()


def is_ready(room: Room) -> bool:
    """Whether it should start by itself. Each page sends its seed as soon as it opens."""
    seats = room.seats.all()
    people = [seat for seat in seats if seat.user_id]
    if room.closed_at or len(seats) < room.rules.seats:
        return False
    if room.held and not room.rated:
        return any(seat.seed and not seat.away for seat in people)
    at_the_table = all(seat.seed and not (seat.away or seat.elsewhere) for seat in people)
    return (room.eager or room.held) and at_the_table


@transaction.atomic
def start_if_eager(room_id: int) -> None:
    room = _lock(room_id)
    if is_ready(room) and not holds_matches():
        _start(room, Level.ORTA)
        _announce(room)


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


def _free_index(room: Room) -> int | None:
    taken = set(room.seats.values_list("index", flat=True))
    return next((index for index in range(room.rules.seats) if index not in taken), None)


def _make_space(room: Room) -> int | None:
    """A free seat. In a full queue, whoever has been away longest gives theirs up."""
    index = _free_index(room)
    if index is None and room.is_queue:
        seat = room.seats.exclude(user=None).order_by("seen_at").first()
        if seat and seat.away:
            _vacate(room, [seat], notices.FREED)
            return seat.index
    return index


def _vacate(room: Room, seats: Iterable[RoomSeat], notice: str) -> None:
    for seat in seats:
        if seat.user_id:
            room.former.add(seat.user_id)
            if notice:
                notices.seat_lost(room, seat.user_id, notice)
        seat.delete()


def waited_in(user_id: int) -> list[int]:
    seats = RoomSeat.objects.filter(user_id=user_id, room__closed_at=None)
    return list(seats.values_list("room_id", flat=True))


def _replace_guest(room_id: int, guest_id: int, user: User) -> None:
    with _changing(room_id) as room:
        if seat := room.seats.filter(user_id=guest_id).first():
            seat.delete()
            take_seat(room_id, user, seat.index)
            room.seats.filter(user=user).update(seed=seat.seed, seen_at=timezone.now())
            if room.host_id == guest_id:
                room.host = user
                room.save(update_fields=["host"])


def _check_free(room: Room, index: int) -> None:
    if index >= room.rules.seats:
        raise Refused(_("This table has no such seat."))
    if taken := room.seats.filter(index=index).first():
        raise Refused(_("That seat has just been taken by %(name)s.") % {"name": taken})


def _hold(room: Room, level: str) -> None:
    while (index := _free_index(room)) is not None:
        RoomSeat.objects.create(room=room, index=index, level=Level.USTA if room.rated else level)
    room.held = True
    room.save(update_fields=["held"])


def _start(room: Room, level: str) -> Match:
    players = [Player(level=level)] * room.rules.seats
    for seat in room.seats.select_related("user").order_by("index"):
        if seat.user:
            check_may_join(seat.user, rated=room.rated)
            deals.add_seed(room.deal_set_id, seat.seed)
        players[seat.index] = Player(seat.user, seat.level)
    match = creation.start_match(
        players, Match.Kind.ROOM, room.deal_set, host_id=room.host_id, **room.terms()
    )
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
            raise Refused(started if room.match_id else _("This table has closed."))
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
    if room.is_queue:
        for user_id in room.seats.filter(elsewhere=True).values_list("user", flat=True):
            push.poke(push.user_group(user_id), "queue")


def _announce_rematch(room: Room) -> None:
    if room.rematch_of_id:
        push.poke(store.group_of(room.rematch_of_id), "rematch")
