"""What the server does at a table by itself: deals, bots' moves, timeouts, pausing, expiry."""

import logging
import random
import time

from games import bots
from games.matches import play, presence, store
from games.matches.clock import timing, uptime
from games.matches.live import AnyLive
from games.matches.models import Event, Level, LoggedMove, Match
from games.matches.settlement import results
from games.rules.moves import Move
from games.rules.refusal import Refusal
from kagitoyna.core import precedence
from kagitoyna.core.metrics import LATENESS

# So that one table without pauses does not keep a worker from the others.
MOST_STEPS_A_TASK = 8
# Clocks of two machines differ a little, and a wake-up must not be wasted on that.
EARLY_SECONDS = 0.05

logger = logging.getLogger(__name__)


def advance(match_id: int, rng: random.Random | None = None) -> AnyLive:
    """Do what is due. Safe at any time, and from two workers at once. `rng` seeds the bots."""
    live = store.load(match_id)
    for steps_left in reversed(range(MOST_STEPS_A_TASK)):
        if not _is_due(live) or _waits_for_compiler(live):
            break
        # The bot thinks before the lock is taken, and its move is dropped if the table moved on.
        seen, move = live.version, _bot_move(live, rng or random.SystemRandom())
        kind, due = _kind_of_step(live), timing.due_at(live) or 0
        with store.changing(match_id, will_advance=steps_left > 0) as live:
            if (move and live.version != seen) or not _is_due(live) or not _step(live, move):
                break
        LATENESS.observe(kind, time.time() - due)
    return live


def _kind_of_step(live: AnyLive) -> str:
    return "timer" if not timing.server_is_next(live) else "deal" if live.turn is None else "bot"


def _is_due(live: AnyLive) -> bool:
    due = timing.due_at(live)
    return due is not None and due <= time.time() + EARLY_SECONDS * timing.server_is_next(live)


def _waits_for_compiler(live: AnyLive) -> bool:
    """Where the result counts, no other level stands in for `usta`. The sweep tries again."""
    if not live.counts or live.turn is None or not timing.server_is_next(live):
        return False
    return not bots.is_ready(live.sitters[live.turn].level, live.game)


def _bot_move(live: AnyLive, rng: random.Random) -> Move | None:
    seat = live.turn
    if seat is None or not timing.server_is_next(live):
        return None
    if live.claimed_by is not None:
        return live.rules.claimed_move(live.state)
    level = live.sitters[seat].level or Level.ORTA.value
    view = live.rules.view(live.state, seat)
    seed = rng.getrandbits(31) if live.bot_seed is None else bots.hand_seed(live.bot_seed, view)
    with precedence.spare_core():
        return bots.choose_without_delay(level, view, seed)


def _step(live: AnyLive, move: Move | None) -> bool:
    """Returns False if the table has to wait."""
    now = time.time()
    if not timing.server_is_next(live):
        if live.status == Match.Status.RUNNING and live.deadline is not None:
            return _time_out(live, now)
        results.end(live)
    elif timing.everybody_left(live, now):
        _pause(live)
    elif live.turn is None:
        play.deal(live)
    elif move:
        _play_for_bot(live, move)
    return True


def _play_for_bot(live: AnyLive, move: Move) -> None:
    by = LoggedMove.By.TIMEOUT if live.timed_out else LoggedMove.By.BOT
    if live.claimed_by is not None:
        by = LoggedMove.By.CLAIM
    try:
        play.make_move(live, move, by, live.version)
    except Refusal:
        logger.exception("A bot's move was refused in match %s", live.code)
        simple = bots.simple_move(live.rules.view(live.state, live.turn))
        play.make_move(live, simple, by, live.version)


def _time_out(live: AnyLive, now: float) -> bool:
    seat = live.turn
    assert seat is not None and live.deadline is not None
    processes = uptime.web_processes()
    # Until every web process has been heard from, the player may have had no way to move.
    if any(heard < live.deadline for heard in processes.values()):
        return False
    for other, sitter in enumerate(live.sitters):
        if sitter.socket and sitter.socket.partition(":")[0] not in processes:
            presence.drop_socket(live, other)
    if uptime.was_down_since(live.clock_from):
        store.log_event(live, Event.Kind.OUTAGE, seat)
        timing.restart_clock(live, now)
        live.attended_at = now
    elif timing.everybody_left(live, now):
        _pause(live)
    else:
        _lose_turn(live, seat, now)
    return True


def _lose_turn(live: AnyLive, seat: int, now: float) -> None:
    sitter = live.sitters[seat]
    sitter.timeouts += 1
    store.log_event(live, Event.Kind.TIMED_OUT, seat)
    live.timed_out = True
    play.give_up_draft(live, LoggedMove.By.TIMEOUT)
    if sitter.timeouts >= timing.TIMEOUTS_BEFORE_COVER:
        presence.cover(live, seat, Event.Kind.COVERED)
    live.next_at = now


def _pause(live: AnyLive) -> None:
    live.status = Match.Status.PAUSED.value
    store.log_event(live, Event.Kind.PAUSED)
