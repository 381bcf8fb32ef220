"""Who is at the table, and who plays a seat while its owner is not."""

import time
from collections.abc import Collection

from django.db import transaction

from accounts.models import User
from accounts.names import DELETED_NAME
from games.matches import play, signals, store
from games.matches.clock import timing
from games.matches.live import AnyLive
from games.matches.models import Event, LoggedMove, Match, Seat
from games.rules.refusal import Refusal
from kagitoyna.core.limits import Limit

# Each leaving and return is a row in a log that is kept for good.
LEAVINGS = Limit("leavings", 10, 60)


def connect(match_id: int, user_id: int, socket: str, address: str) -> AnyLive:
    with store.changing(match_id) as live:
        seat = live.seat_of(user_id)
        if seat is not None and not live.ended:
            if not live.sitters[seat].socket:
                store.log_event(live, Event.Kind.CONNECTED, seat)
            live.sitters[seat].socket = socket
            attend(live, seat)
            signals.after_commit(
                signals.seat_connected, match_id=match_id, user_id=user_id, address=address
            )
    return live


def disconnect(match_id: int, socket: str) -> None:
    """If the seat has another tab open, that tab sees the seat empty and connects again."""
    with store.changing(match_id) as live:
        for seat, sitter in enumerate(live.sitters):
            if sitter.socket == socket and not live.ended:
                live.attended_at = time.time()
                drop_socket(live, seat)


def look_in(live: AnyLive, user_id: int | None) -> AnyLive:
    """A page with no socket asks for the table again and again, and its player has not left."""
    seat = live.seat_of(user_id)
    noted = time.time() - live.attended_at < timing.LEFT_AFTER_SECONDS / 3
    if seat is None or live.ended or (noted and live.sitters[seat].arrived):
        return live
    with store.changing(live.id) as current:
        if not current.ended:
            attend(current, seat)
    return current


def drop_socket(live: AnyLive, seat: int) -> None:
    live.sitters[seat].socket = ""
    store.log_event(live, Event.Kind.DISCONNECTED, seat)


def attend(live: AnyLive, seat: int) -> None:
    now = live.attended_at = time.time()
    if not live.sitters[seat].arrived:
        live.sitters[seat].arrived = True
        Seat.objects.filter(match_id=live.id, index=seat).update(arrived=True)
    if live.status == Match.Status.PAUSED and not live.held:
        live.status = Match.Status.RUNNING.value
        store.log_event(live, Event.Kind.RESUMED)
        timing.pause_for_bot(live, now)
        timing.restart_clock(live, now)


def cover(live: AnyLive, seat: int, why: Event.Kind) -> None:
    """The bot gets no new pause, or leaving and returning would put its move off for ever."""
    live.sitters[seat].covered = True
    store.log_event(live, why, seat)
    if live.turn == seat:
        play.give_up_draft(live, LoggedMove.By.BOT)
        live.next_at = max(live.next_at, time.time())


def leave(live: AnyLive, seat: int) -> None:
    # Without a clock, a table with nobody else at it simply waits.
    if (live.turn_seconds or live.host_id) and not live.sitters[seat].played_by_bot:
        LEAVINGS.spend(live.sitters[seat].user_id)
        cover(live, seat, Event.Kind.LEFT)


def take_back(live: AnyLive, seat: int) -> None:
    """The clock is not restarted, or leaving and returning would stall a table for ever."""
    sitter = live.sitters[seat]
    if sitter.unseated or sitter.level:
        raise Refusal("unseated")
    if sitter.covered:
        store.log_event(live, Event.Kind.RETURNED, seat)
        sitter.covered, sitter.timeouts = False, 0


def ready(live: AnyLive, seat: int) -> None:
    """The next hand is dealt as soon as everyone who is playing has read the yazboz."""
    if live.turn is None:
        live.sitters[seat].ready = True
        if all(sitter.ready or sitter.played_by_bot for sitter in live.sitters):
            live.next_at = min(live.next_at, time.time())


@transaction.atomic
def rename(
    user_id: int, name: str, *, guest: bool = False, match_ids: Collection[int] | None = None
) -> None:
    """Change a person's name at these tables, or else at every one that they ever sat at."""
    seats = Seat.objects.filter(user_id=user_id)
    if match_ids is not None:
        seats = seats.filter(match_id__in=match_ids)
    for match_id, index in seats.values_list("match_id", "index"):
        with store.changing(match_id) as live:
            sitter = live.sitters[index]
            sitter.name, sitter.guest = name, guest
            if name == DELETED_NAME:
                sitter.look = ""
    seats.update(name=name, guest=guest)


def restyle(user: User, match_ids: Collection[int]) -> None:
    for match_id in match_ids:
        with store.changing(match_id) as live:
            if (seat := live.seat_of(user.pk)) is not None:
                live.sitters[seat].look = user.look


def hand_over(guest_id: int, user: User) -> None:
    """A guest's seats go to the account that they logged in to, but never two at one table."""
    seats = Seat.objects.filter(user_id=guest_id).order_by("-match_id")
    for seat in seats:
        with store.changing(seat.match_id) as live:
            if live.seat_of(user.pk) is None:
                sitter = live.sitters[seat.index]
                sitter.user_id, sitter.name, sitter.guest = user.pk, user.name, False
                sitter.look = user.look
                live.host_id = user.pk if live.host_id == guest_id else live.host_id
                seats.filter(pk=seat.pk).update(user=user, name=user.name, guest=False)
