"""Long database work as short steps, so that no move waits behind it."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import QuerySet

ROWS_A_STEP = 500
# After this long a task gives its worker back, and is woken again for the rest.
SECONDS_A_TASK = 3
# SQLite's writers do not queue: one that waits tries again after about as long as it has waited,
# and at least this often. A rest of twice the step lets it in.
LONGEST_REST = 0.12


def take(steps: Iterable[int], seconds: float = math.inf) -> bool:
    """Each step yields how many rows it dealt with. Returns whether to call again for more."""
    began = rested = time.monotonic()
    done = 0
    for count in steps:
        done += count
        time.sleep(min(2 * (time.monotonic() - rested), LONGEST_REST))
        rested = time.monotonic()
        if rested - began > seconds and done:
            return True
    return False


def deleting(rows: QuerySet[Any]) -> Iterator[int]:
    while ids := list(rows.order_by().values_list("pk", flat=True)[:ROWS_A_STEP]):
        yield rows.filter(pk__in=ids).delete()[0]


def batches(rows: QuerySet[Any], *fields: str, size: int = 2000) -> Iterator[list[Any]]:
    """Tuples of the key and `fields`, in the key's order.

    A query for each batch: a cursor would hold a snapshot throughout, and PgBouncer would lose it.
    """
    rest = ordered = rows.order_by("pk").values_list("pk", *fields)
    while batch := list(rest[:size]):
        yield batch
        rest = ordered.filter(pk__gt=batch[-1][0])


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads as of one moment. Not `atomic`, which on SQLite takes the write lock."""
    if connection.in_atomic_block:
        yield
        return
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
