"""Reading a match, and the one way to change it: lock, change, save, publish."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import transaction

from games.matches import timing
from games.matches.live import AnyLive, decode, encode
from games.matches.models import Event, Match
from kagitoyna import push
from kagitoyna.celery import wake

ADVANCE_TASK = "games.matches.tasks.advance"


def load(match_id: int) -> AnyLive:
    return decode(*Match.objects.values_list("game", "live").get(pk=match_id))


def live_of(match: Match) -> AnyLive:
    return decode(match.game, match.live)


@contextmanager
def changing(match_id: int, *, will_advance: bool = False) -> Iterator[AnyLive]:
    """An exception changes nothing. `will_advance`: the caller does what is due at once."""
    with transaction.atomic():
        rows = Match.objects.select_for_update(no_key=True).values_list("game", "live")
        game, stored = rows.get(pk=match_id)
        live = decode(game, stored)
        woken_for = _wake_time(live)
        yield live
        if encode(live) != stored:
            save(live)
            due = _wake_time(live)
            if due not in (None, woken_for) and not (will_advance and live.next_at <= time.time()):
                wake_for_next(live)


def save(live: AnyLive) -> None:
    live.revision += 1
    text, due = encode(live), timing.due_at(live)
    Match.objects.filter(pk=live.id).update(
        live=text,
        revision=live.revision,
        status=live.status,
        due_at=None if due is None else moment(due),
    )
    message = {"type": "changed", "game": live.game, "revision": live.revision, "live": text}
    push.send(group_of(live.id), message)


def wake_for_next(live: AnyLive) -> None:
    wake(ADVANCE_TASK, live.id, after=live.next_at - time.time())


def log_event(live: AnyLive, kind: Event.Kind, seat: int | None = None) -> None:
    Event.objects.create(match_id=live.id, kind=kind, seat=seat, moves_before=live.moves)


def group_of(match_id: int) -> str:
    return f"table.{match_id}"


def moment(unix_seconds: float) -> datetime:
    return datetime.fromtimestamp(unix_seconds, UTC)


def _wake_time(live: AnyLive) -> float | None:
    """People's deadlines are left to the sweep: a task for each would cost more than the move."""
    return live.next_at if timing.server_is_next(live) else None
