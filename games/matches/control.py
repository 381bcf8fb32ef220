"""What an organiser or a moderator can do to a running table. Each is safe to repeat."""

import time
from collections.abc import Iterable

from games.matches import presence, results, store
from games.matches.models import Event
from games.rules.seats import SEATS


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


def hand_to_bots(match_id: int, seats: Iterable[int] = SEATS) -> None:
    """Bots play these seats to the end; with all four, at speed. The result stays the owners'."""
    with store.changing(match_id) as live:
        for seat in seats:
            sitter = live.sitters[seat]
            if not (live.ended or sitter.level or sitter.unseated):
                sitter.unseated = True
                presence.cover(live, seat, Event.Kind.UNSEATED)


def abandon(match_id: int) -> None:
    """End the match where it stands, with a void result."""
    with store.changing(match_id) as live:
        if not live.ended:
            results.end(live)
