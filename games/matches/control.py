"""What an organiser or a moderator can do to a running table. Each is safe to repeat."""

import time
from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from accounts.models import Sanction
from games.matches import presence, store
from games.matches.live import AnyLive
from games.matches.models import Event, Forfeit, Match, Seat
from games.matches.settlement import attendance, results


def stop_clock(match_id: int) -> None:
    """Nobody times out until `start_clock`; play may go on."""
    with store.changing(match_id) as live:
        if live.clock_stopped_at is None and not live.ended:
            live.clock_stopped_at = time.time()
            store.log_event(live, Event.Kind.CLOCK_STOPPED)


def start_clock(match_id: int) -> None:
    with store.changing(match_id) as live:
        if live.clock_stopped_at is not None and not live.ended:
            if live.deadline is not None:
                live.deadline += time.time() - live.clock_stopped_at
            live.clock_stopped_at = None
            store.log_event(live, Event.Kind.CLOCK_STARTED)


def hand_to_bots(match_id: int, seats: Iterable[int] | None = None) -> None:
    """Bots play these seats to the end; by default all, at speed. The result stays the owners'."""
    with store.changing(match_id) as live:
        for seat in range(live.rules.seats) if seats is None else seats:
            if _is_held(live, seat):
                live.sitters[seat].spared = attendance.is_waiting_to_play(live, seat)
                _unseat(live, seat)


def forfeit(match_id: int, seats: Iterable[int], why: str, leaver_id: int | None = None) -> None:
    """Bots play these seats to the end, and they rank last. `leaver_id` chose to go."""
    with store.changing(match_id) as live:
        for seat in () if live.ended else seats:
            sitter = live.sitters[seat]
            sitter.forfeit = sitter.forfeit or Forfeit(why).value
            if _is_held(live, seat):
                if sitter.user_id == leaver_id:
                    store.log_event(live, Event.Kind.LEFT, seat)
                _unseat(live, seat)


def forfeit_suspended() -> None:
    """Nobody is kept waiting for someone who cannot come. A game against the computer can wait."""
    suspensions = Sanction.objects.filter(
        kind=Sanction.Kind.SUSPEND, until__gt=timezone.now(), lifted_at=None
    )
    seats = Seat.objects.filter(user__in=suspensions.values("user"), match__ended_at=None)
    contested = seats.filter(Q(match__rated=True) | ~Q(match__kind__in=Match.ALONE))
    for match_id, index in list(contested.values_list("match_id", "index")):
        forfeit(match_id, [index], Forfeit.SUSPENDED)


def abandon(match_id: int) -> None:
    """End the match where it stands, with a void result."""
    with store.changing(match_id) as live:
        if not live.ended:
            results.end(live)


def _is_held(live: AnyLive, seat: int) -> bool:
    return not (live.ended or live.sitters[seat].level or live.sitters[seat].unseated)


def _unseat(live: AnyLive, seat: int) -> None:
    live.sitters[seat].unseated = True
    presence.cover(live, seat, Event.Kind.UNSEATED)
