"""When things happen at a table, as plain functions of its `Live`."""

import random

from django.conf import settings

from games.matches.live import AnyLive

USUAL_TURN_SECONDS = 30
PAGE_LOAD_SECONDS = 20
LEFT_AFTER_SECONDS = 30
EXPIRY_SECONDS = 24 * 3600
TIMEOUTS_BEFORE_COVER = 2
# Far more than a real turn has. Failed openings could otherwise fill the log without end.
MOST_MOVES_A_TURN = 50

# Pauses for the eye, in seconds at a pace of 1.
BOT_PAUSE = (0.6, 1.1)
LOOK_PAUSE = 1.0
DEAL_PAUSE = 1.5
SHEET_PAUSE = 12.0
CLAIM_PAUSE = 0.15
UNWATCHED_PACE = 0.1
SPEEDS = {"slow": 1.6, "normal": 1.0, "fast": 0.45}


def start_turn(live: AnyLive, now: float, *, dealt: bool = False) -> None:
    looking = DEAL_PAUSE if dealt else LOOK_PAUSE if live.rules.wants_look(live.state) else 0
    live.timed_out, live.turn_moves = False, 0
    if live.claimed_by is not None:
        live.next_at, live.deadline = (
            now + (1 + 2 * bool(looking)) * CLAIM_PAUSE * _pace(live),
            None,
        )
        return
    pause_for_bot(live, now + looking * _pace(live))
    restart_clock(live, now + looking * _pace(live))


def pause_for_bot(live: AnyLive, now: float) -> None:
    live.next_at = now + random.uniform(*BOT_PAUSE) * _pace(live)


def pause_for_sheet(live: AnyLive, now: float) -> None:
    live.timed_out, live.deadline, live.claimed_by = False, None, None
    live.next_at = now + SHEET_PAUSE * _pace(live)


def restart_clock(live: AnyLive, now: float) -> None:
    live.clock_from, live.deadline = now, None
    if live.turn_seconds and live.turn is not None:
        sitter = live.sitters[live.turn]
        loading = live.started_at + PAGE_LOAD_SECONDS if not sitter.arrived else 0
        live.deadline = max(now, loading) + live.turn_seconds
    if live.clock_stopped_at is not None:
        live.clock_stopped_at = now


def server_is_next(live: AnyLive) -> bool:
    """Whether a deal or a bot's move comes next, rather than a person's."""
    turn = live.turn
    waiting = turn is None or live.timed_out or live.sitters[turn].played_by_bot
    return live.status == "running" and (waiting or live.claimed_by is not None)


def due_at(live: AnyLive) -> float | None:
    """When the server next has something to do here."""
    if live.ended:
        return None
    if server_is_next(live):
        return live.next_at
    if live.status == "running" and live.deadline is not None:
        return live.deadline if live.clock_stopped_at is None else None
    return live.attended_at + EXPIRY_SECONDS if _may_lapse(live) else None


def everybody_left(live: AnyLive, now: float) -> bool:
    people = [sitter for sitter in live.sitters if not sitter.level]
    if not people or not _may_lapse(live) or any(sitter.socket for sitter in people):
        return False
    return now - live.attended_at > LEFT_AFTER_SECONDS


def _may_lapse(live: AnyLive) -> bool:
    """Points and tournaments need a result, so those tables play on to the end."""
    return not live.rated and live.kind != "tournament"


def _pace(live: AnyLive) -> float:
    if all(sitter.level or sitter.unseated for sitter in live.sitters):
        return settings.PACE * UNWATCHED_PACE
    return float(settings.PACE * live.speed)
