"""Telling a database that is down or full from a fault of the code."""

import sqlite3
from collections.abc import Iterator
from enum import StrEnum

from django.core.cache import cache
from django.db import DataError, InterfaceError, OperationalError

# On a full disk a small write may still fit, so one that did not is believed for this long.
REMEMBERED_SECONDS = 15

_KEY = "database-unwritable"


class Trouble(StrEnum):
    FULL = "full"
    UNWRITABLE = "unwritable"
    DOWN = "down"


# SQLite's result codes and PostgreSQL's SQLSTATEs. SQLite calls a wrong query operational too.
_BY_CODE: dict[int | str, Trouble | None] = {
    sqlite3.SQLITE_ERROR: None,
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_IOERR: Trouble.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Trouble.UNWRITABLE,
    "53100": Trouble.FULL,
    "58030": Trouble.UNWRITABLE,
    "25006": Trouble.UNWRITABLE,
    # The server ended a transaction that had stood idle.
    "25P03": Trouble.DOWN,
}


def behind(error: BaseException | None) -> Trouble | None:
    """The trouble that led to `error`. Django's sessions, for one, raise another in its place."""
    found = None
    for link in _chain(error):
        code = getattr(link, "sqlstate", None) or getattr(link, "sqlite_errorcode", 0) & 0xFF
        if code in _BY_CODE:
            return _BY_CODE[code]
        if isinstance(link, OperationalError | InterfaceError):
            found = Trouble.DOWN
    return found


def is_about_a_nul(error: BaseException | None) -> bool:
    """PostgreSQL takes none, in text or in JSON."""
    refusals = (str(link) for link in _chain(error) if isinstance(link, DataError))
    return any("NUL" in words.split() or "\\u0000" in words for words in refusals)


def remember(trouble: Trouble) -> None:
    """For /healthz. That a database is down, it can see for itself."""
    if trouble != Trouble.DOWN:
        cache.set(_KEY, True, REMEMBERED_SECONDS)


def write_failed_lately() -> bool:
    return bool(cache.get(_KEY))


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = []
    while error and error not in seen:
        yield error
        seen.append(error)
        error = error.__cause__ or error.__context__
