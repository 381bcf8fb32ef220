"""Bringing people together: "Rakip bul", and what waiting rooms do by themselves.

Phones sleep and taps cross, so no decision is final when it is made: `settle` looks at the rows
again whenever somebody returns, and every few seconds.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.ratings import reading
from games.rooms import options, seating
from games.rooms.models import AWAY_AFTER, QueueLock, Room, RoomSeat
from games.rooms.rematches import rematch
from games.rooms.seating import BOTS_OFFERED_AFTER, offers_bots
from games.rules import GAMES
from kagitoyna.core.errors import Refused

__all__ = ["BOTS_OFFERED_AFTER", "offers_bots", "rematch"]

# A queue for points first looks this far from its rating, then as much further at each widening.
FIRST_REACH = 50
WIDENS_EVERY = timedelta(seconds=8)
MOST_WIDENINGS = 5


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """So that two who tap together meet. Only its holder may lock two rooms at once."""
    with transaction.atomic():
        QueueLock.objects.select_for_update().get_or_create(pk=1)
        yield


def chosen_room(user: User, game: str, *, rated: bool = False) -> Room | None:
    """A room where they have a seat that "Rakip bul" would not give them, and must not take."""
    seated = Room.objects.filter(closed_at=None, eager=False, seats__user=user)
    return seated.exclude(pk__in=_open_to_all(game, rated)).first()


def join_fitting_room(user: User, game: str, *, rated: bool = False) -> Room | None:
    seating.check_may_join(user, rated=rated)
    if own := _open_to_all(game, rated).filter(seats__user=user).first():
        return own
    for room in _fitting_rooms(Room(game=game, rated=rated), [user.pk], 1):
        with suppress(Refused):
            seating.sit(room.pk, user)
            return room
    return None


def open_eager_room(user: User, game: str, *, rated: bool = False) -> Room:
    return seating.open_room(user, eager=True, **_usual_terms(game, rated))


def reach(room: Room) -> int | None:
    """How far from its own rating a queue for points looks by now. None when anybody will do."""
    widenings = (timezone.now() - room.created_at) // WIDENS_EVERY
    return FIRST_REACH * (widenings + 1) if widenings < MOST_WIDENINGS else None


def waiting_counts() -> Counter[tuple[str, bool]]:
    """How many people are looking for opponents, by game and whether for points."""
    seats = RoomSeat.objects.filter(
        room__closed_at=None,
        room__eager=True,
        room__rematch_of=None,
        user__isnull=False,
        seen_at__gte=timezone.now() - AWAY_AFTER,
    )
    return Counter(seats.values_list("room__game", "room__rated"))


def settle(game: str | None = None) -> None:
    """Join queues that fit at one table, replace absent hosts, and start what is ready."""
    waiting = Room.objects.filter(Q(eager=True) | Q(held=True), closed_at=None)
    rooms = list((waiting.filter(game=game) if game else waiting).prefetch_related("seats"))
    # The smallest and newest move, so that few people see their page change.
    for room in sorted(rooms, key=lambda room: (len(room.present()), -room.pk)):
        present = [seat.user_id for seat in room.present()]
        with suppress(Refused):
            if seating.is_ready(room):
                seating.start_if_eager(room.pk)
            elif _company_for(room):
                _merge(room.pk)
            elif room.eager and present and room.host_id not in present:
                seating.replace_absent_host(room.pk)


def _merge(room_id: int) -> None:
    with one_at_a_time():
        if other := _company_for(Room.objects.prefetch_related("seats").get(pk=room_id)):
            seating.merge(room_id, other.pk)


def _company_for(room: Room) -> Room | None:
    """Where this queue's people could all sit with someone else who is there."""
    people, present = [seat.user_id for seat in room.seats.all()], len(room.present())
    if not (room.is_queue and present) or None in people:
        return None
    fitting = _fitting_rooms(room, [each for each in people if each], present)
    return next((other for other in fitting if other != room and other.present()), None)


def _fitting_rooms(seeking: Room, user_ids: Collection[int], seats: int) -> list[Room]:
    """The fullest first, then the oldest. A queue of sleepers fits too: they may be back."""
    blocking = Q(user__blocks__blocked__in=user_ids) | Q(user__blocked_by__user__in=user_ids)
    unwelcome = RoomSeat.objects.filter(blocking, room__closed_at=None).values("room_id")
    rooms = (
        _open_to_all(seeking.game, seeking.rated)
        .exclude(pk__in=unwelcome)
        .exclude(removed__in=user_ids)
        # Or someone who left a host who never starts would be seated there again.
        .exclude(eager=False, former__in=user_ids)
        .prefetch_related("seats")
    )
    fitting = [room for room in rooms if _space_in(room) >= seats]
    if seeking.rated:
        fitting = _near_in_rating(seeking, user_ids, fitting)
    return sorted(fitting, key=lambda room: (-len(room.present()), room.pk))


def _near_in_rating(seeking: Room, user_ids: Collection[int], rooms: list[Room]) -> list[Room]:
    """Those whose mean rating is within the reach of both sides."""
    seated = {room: [each.user_id for each in room.seats.all() if each.user_id] for room in rooms}
    ratings = reading.ratings_of(chain(user_ids, *seated.values()), seeking.game)
    own = reading.mean_of(ratings[each] for each in user_ids)

    def is_near(room: Room) -> bool:
        gap = abs(own - reading.mean_of(ratings[each] for each in seated[room]))
        return all(most is None or gap <= most for most in map(reach, (seeking, room)))

    return list(filter(is_near, rooms))


def _space_in(room: Room) -> int:
    seats = room.seats.all()
    if room.is_queue:
        return room.rules.seats - sum(not seat.away for seat in seats)
    is_hosted = any(seat.user_id == room.host_id for seat in room.present())
    return room.rules.seats - len(seats) if is_hosted else 0


def _open_to_all(game: str, rated: bool) -> QuerySet[Room]:
    return Room.objects.filter(closed_at=None, rematch_of=None, **_usual_terms(game, rated))


def _usual_terms(game: str, rated: bool) -> dict[str, object]:
    """Public, and with every option as it comes."""
    usual = options.as_terms(GAMES[game], {})
    return Room(game=game, turn_seconds=USUAL_TURN_SECONDS, rated=rated, **usual).terms()
