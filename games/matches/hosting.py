"""What the host of a private table without points can do for their friends."""

import time

from games.matches import presence, store
from games.matches.live import AnyLive
from games.matches.models import Event, Match
from games.rules.refusal import Refusal

# Someone whose page is open counts as absent once their turn has lasted this long.
IDLE_SECONDS = 15


def acts_as_host(live: AnyLive, seat: int) -> bool:
    """While the host is away, anybody may, or the table could wait for ever."""
    host = live.seat_of(live.host_id)
    return host is not None and (seat == host or not live.sitters[host].socket)


def pause(live: AnyLive, seat: int) -> None:
    _check_host(live, seat)
    if not live.held:
        presence.LEAVINGS.spend(live.sitters[seat].user_id)
        live.status, live.held = Match.Status.PAUSED.value, True
        store.log_event(live, Event.Kind.PAUSED, seat)


def unpause(live: AnyLive, seat: int) -> None:
    _check_host(live, seat)
    live.held = False
    presence.attend(live, seat)


def seat_bots(live: AnyLive, seat: int) -> None:
    """In the place of all who are absent. Each can take their seat back."""
    _check_host(live, seat)
    absent = [
        other for other in range(live.rules.seats) if other != seat and _is_absent(live, other)
    ]
    if not absent:
        raise Refusal("nobody_absent")
    for other in absent:
        presence.cover(live, other, Event.Kind.COVERED)


def _is_absent(live: AnyLive, seat: int) -> bool:
    sitter = live.sitters[seat]
    on_turn = live.turn == seat and live.status == Match.Status.RUNNING
    idle = on_turn and time.time() - max(live.moved_at, live.clock_from) > IDLE_SECONDS
    return not sitter.played_by_bot and bool(not sitter.socket or sitter.timeouts or idle)


def _check_host(live: AnyLive, seat: int) -> None:
    if not acts_as_host(live, seat):
        raise Refusal("not_host")
