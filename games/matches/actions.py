"""What a person at a table can ask for. docs/protocol.md lists the messages."""

from contextlib import suppress
from typing import Any, NamedTuple

from games.matches import hosting, play, presence, store
from games.matches.clock import timing
from games.matches.live import AnyLive
from games.matches.models import LoggedMove, Match
from games.matches.table.refusals import explain
from games.rules.refusal import Refusal

SEAT_ACTIONS = {
    "resume": presence.take_back,
    "leave": presence.leave,
    "ready": presence.ready,
    "pause": hosting.pause,
    "unpause": hosting.unpause,
    "seat_bots": hosting.seat_bots,
}


class Outcome(NamedTuple):
    live: AnyLive
    # Why an accepted move cost a foul.
    fault: Refusal | None = None


class Answer(NamedTuple):
    frame: dict[str, Any]
    # None after a refusal that leaves the sender's table as good as it was.
    live: AnyLive | None
    refusal: Refusal | None = None


def dispatch(
    match_id: int, user_id: int | None, message: dict[str, Any], seen: AnyLive | None
) -> Answer:
    """Every message comes here, by socket or by POST. `seen` is the table as last heard of."""
    frame: dict[str, Any] = {"id": message["id"]} if type(message.get("id")) is int else {}
    if is_sync(message):
        return Answer(frame, presence.look_in(seen or store.load(match_id), user_id))
    try:
        live, fault = act(match_id, user_id, message, seen)
    except Refusal as refusal:
        frame |= {"refused": explain(refusal), "code": refusal.code}
        return Answer(frame, store.load(match_id) if refusal.code == "stale" else None, refusal)
    return Answer(
        frame | {"done": live.version} | ({"foul": explain(fault)} if fault else {}), live
    )


def is_sync(message: dict[str, Any]) -> bool:
    return message.get("type") == "sync"


def act(
    match_id: int, user_id: int | None, message: dict[str, Any], seen: AnyLive | None = None
) -> Outcome:
    """Raises `Refusal`, and then nothing has changed."""
    kind = message.get("type")
    if not isinstance(kind, str):
        raise Refusal("malformed", cause="`type` is missing or not a string")
    if seen and kind not in SEAT_ACTIONS:
        # What was seen may be behind, so only the locked table can refuse.
        with suppress(Refusal, store.NeedsLock), store.moving_on_from(seen) as live:
            return _act(live, user_id, message)
    with store.changing(match_id) as live:
        return _act(live, user_id, message)


def _act(live: AnyLive, user_id: int | None, message: dict[str, Any]) -> Outcome:
    seat = live.seat_of(user_id)
    if seat is None:
        raise Refusal("not_seated")
    decides_for = live.rules.mover(live.state) if live.turn == seat else seat
    if message.get("seat", seat) not in (seat, decides_for):
        raise Refusal("not_your_seat")
    if live.ended:
        raise Refusal("match_over")
    if message.get("forced") is True:
        _play_forced(live, seat, message)
        return Outcome(live)
    presence.attend(live, seat)
    if message["type"] == "speed":
        _set_speed(live, message.get("speed"))
    elif message["type"] == "claim":
        _claim(live, seat, message)
    elif action := SEAT_ACTIONS.get(message["type"]):
        action(live, seat)
    else:
        return Outcome(live, _play(live, seat, message))
    return Outcome(live)


def _check_may_move(live: AnyLive, seat: int, message: dict[str, Any]) -> None:
    version = message.get("version")
    if type(version) is not int:
        raise Refusal("malformed", cause="`version` is missing or not a whole number")
    play.check_version(live, version)
    if live.held or live.claimed_by is not None:
        raise Refusal("held" if live.held else "claimed")
    live.rules.check_turn(live.state, seat)
    if live.timed_out:
        raise Refusal("time_is_up")


def _play_forced(live: AnyLive, seat: int, message: dict[str, Any]) -> None:
    """A page sends it with nobody looking, so it is no sign that its player is there."""
    _check_may_move(live, seat, message)
    rules = live.rules
    move = rules.parse_move({**message, "seat": rules.mover(live.state)})
    if timing.server_is_next(live) or live.status != Match.Status.RUNNING:
        raise Refusal("stale")
    if rules.legal_moves(rules.view(live.state, seat)) != [move]:
        raise Refusal("not_forced")
    play.make_move(live, move, LoggedMove.By.FORCED, live.version)


def _claim(live: AnyLive, seat: int, message: dict[str, Any]) -> None:
    _check_may_move(live, seat, message)
    if not live.rules.may_claim(live.rules.view(live.state, seat)):
        raise Refusal("not_proved")
    presence.take_back(live, seat)
    live.sitters[seat].timeouts = 0
    play.claim(live, seat)


def _set_speed(live: AnyLive, speed: object) -> None:
    if live.kind not in Match.ALONE:
        raise Refusal("not_alone")
    if not isinstance(speed, str) or speed not in timing.SPEEDS:
        raise Refusal("malformed", cause=f"`speed` is one of {', '.join(timing.SPEEDS)}")
    live.speed = timing.SPEEDS[speed]


def _play(live: AnyLive, seat: int, message: dict[str, Any]) -> Refusal | None:
    _check_may_move(live, seat, message)
    presence.take_back(live, seat)
    moves, draft, fault = live.rules.compose(live.state, live.draft, {**message, "seat": seat})
    for move in moves:
        play.make_move(live, move, LoggedMove.By.PLAYER, live.version)
    if moves:
        live.sitters[seat].timeouts = 0
    else:
        live.version += 1
    live.draft = draft
    return fault
