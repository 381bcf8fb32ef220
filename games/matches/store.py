"""Reading a match, and the one way to change it: lock, change, save, publish.

The statements of a move are plain SQL: the ORM took longer to write them than the rules
take to play the move and the database to run them.
"""

import copy
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from msgspec import structs

from games.matches.clock import timing
from games.matches.live import AnyLive, decode, encode
from games.matches.models import Event, LoggedMove, Match
from games.rules.moves import Move, move_to_json
from kagitoyna.core import push
from kagitoyna.core.celery import wake
from kagitoyna.core.queries import written_once

ADVANCE_TASK = "games.matches.tasks.advance"

_READ = f"SELECT game, live FROM {Match._meta.db_table} WHERE id = %s"
_SAVE = (
    f"UPDATE {Match._meta.db_table} SET live = %s, revision = %s, status = %s, due_at = %s"
    " WHERE id = %s"
)
_INTO_LOG = (
    f"INSERT INTO {LoggedMove._meta.db_table}"
    ' (match_id, number, deal, seat, move, "by", "at", think_ms)'
)
_LOG = f"{_INTO_LOG} VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
_SAVE_AND_LOG = (
    f"WITH saved AS ({_SAVE} AND revision = %s RETURNING id)"
    f" {_INTO_LOG} SELECT %s, %s, %s, %s, %s, %s, %s, %s FROM saved"
)


class NeedsLock(Exception):
    """Nothing has changed, and the change has to be made through `changing`."""


def load(match_id: int) -> AnyLive:
    return decode(*_read(match_id, lock=False))


def match_at(code: str) -> Match | None:
    return next(iter(_by_code(code)), None)


@written_once
def _by_code(code: str) -> QuerySet[Match]:
    return Match.objects.filter(code=code)


def live_of(match: Match) -> AnyLive:
    return decode(match.game, match.live)


@contextmanager
def changing(match_id: int, *, will_advance: bool = False) -> Iterator[AnyLive]:
    """An exception changes nothing. `will_advance`: the caller does what is due at once."""
    with transaction.atomic():
        game, stored = _read(match_id, lock=True)
        live = decode(game, stored)
        woken_for = _wake_time(live)
        yield live
        if encode(live) != stored:
            save(live)
            due = _wake_time(live)
            if due not in (None, woken_for) and not (will_advance and live.next_at <= time.time()):
                wake_for_next(live)


@contextmanager
def moving_on_from(seen: AnyLive) -> Iterator[AnyLive]:
    """`changing` in one round trip instead of five, for one move on a table that is known.

    Raises `NeedsLock` if the table has changed since, or the block needs the database for more.
    """
    database = transaction.get_connection()
    logged: list[Any] = []
    if database.vendor != "postgresql":
        raise NeedsLock

    def hold_back(execute: object, sql: str, params: Any, *rest: object) -> None:
        if sql != _LOG or logged:
            raise NeedsLock
        logged.extend(params)

    # All else in it is immutable.
    live = structs.replace(seen, sitters=[copy.copy(sitter) for sitter in seen.sitters])
    try:
        with database.execute_wrapper(hold_back):
            yield live
    except NeedsLock:
        if database.in_atomic_block:
            # The ORM took it for a failed statement, but none was sent.
            transaction.set_rollback(False)
        raise
    row = _next_row(live)
    if not (logged and _write(_SAVE_AND_LOG, *row, seen.revision, *logged)):
        raise NeedsLock
    _publish(live, row[0])
    if _wake_time(live) not in (None, _wake_time(seen)):
        wake_for_next(live)


def save(live: AnyLive) -> None:
    row = _next_row(live)
    _write(_SAVE, *row)
    _publish(live, row[0])


def wake_for_next(live: AnyLive) -> None:
    wake(ADVANCE_TASK, live.id, after=live.next_at - time.time())


def log_move(live: AnyLive, move: Move, by: LoggedMove.By, now: float) -> None:
    place = live.id, live.moves, live.deals - 1, live.turn
    think_ms = max(0, round((now - live.moved_at) * 1000))
    _write(_LOG, *place, json.dumps(move_to_json(move)), by.value, moment(now), think_ms)


def log_event(live: AnyLive, kind: Event.Kind, seat: int | None = None) -> None:
    Event.objects.create(match_id=live.id, kind=kind, seat=seat, moves_before=live.moves)


def group_of(match_id: int) -> str:
    return f"table.{match_id}"


def moment(unix_seconds: float) -> datetime:
    return datetime.fromtimestamp(unix_seconds, UTC)


def _next_row(live: AnyLive) -> tuple[str, int, str, datetime | None, int]:
    live.revision += 1
    due = timing.due_at(live)
    return encode(live), live.revision, live.status, None if due is None else moment(due), live.id


def _publish(live: AnyLive, text: str) -> None:
    message = {"type": "changed", "game": live.game, "revision": live.revision, "live": text}
    push.send(group_of(live.id), message)


def _read(match_id: int, *, lock: bool) -> tuple[str, str]:
    database = transaction.get_connection()
    # On SQLite the transaction itself is the lock.
    locking = " FOR NO KEY UPDATE" if lock and database.features.has_select_for_update else ""
    with database.cursor() as cursor:
        cursor.execute(_READ + locking, [match_id])
        if row := cursor.fetchone():
            return row[0], row[1]
    raise Match.DoesNotExist(f"there is no match {match_id}")


def _write(statement: str, *values: Any) -> int:
    """Returns the number of rows written."""
    database = transaction.get_connection()
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(statement, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return int(cursor.rowcount)


def _wake_time(live: AnyLive) -> float | None:
    """People's deadlines are left to the sweep: a task for each would cost more than the move."""
    return live.next_at if timing.server_is_next(live) else None
