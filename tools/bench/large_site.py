"""A site of many accounts and matches, made by SQL from one real match, that passes `audit`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from accounts import notices
from accounts.models import Balance, LedgerEntry, Notice, User
from games.disputes import walkouts
from games.disputes.models import WalkOutCheck
from games.matches.models import DealSet, LoggedMove, Match, Result, Seat
from games.rooms.models import ChatLine
from tools.bench.copies import BASE, copy

# The regular sat at one match in so many.
REGULARS_SHARE = 20
# The latest match in so many has its log, and as many guests are due to be cleared away.
LOGGED_SHARE = 50
# For so many matches there is one expired session and one old line of chat.
STALE_SHARE = 10
LARGE = (User, Balance, LedgerEntry, Notice, DealSet, Match, Seat, Result, LoggedMove, WalkOutCheck)

_copy = partial(copy, numbers="numbers")


def fill(match: Match, regular: User, size: int) -> None:
    """`match` is for points, and paid. Nothing else may use the database meanwhile."""
    walkouts.count(match.pk)
    notices.notify(regular.pk, "Hello, %(name)s", name="Ayşe")
    _run("CREATE TEMPORARY TABLE numbers (n integer PRIMARY KEY)")
    counting = f"SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {size}"
    _run(f"INSERT INTO numbers WITH RECURSIVE up (n) AS ({counting}) SELECT n FROM up")
    with _without_checks_or_indexes():
        _copy_matches(match, regular, size)
        _copy_accounts(regular)
    # A real site's newest rows have its highest ids.
    for statement in connection.ops.sequence_reset_sql(no_style(), LARGE):
        _run(statement)
    if connection.vendor == "postgresql":
        _run("VACUUM ANALYZE")
        _run("CHECKPOINT")


def add_backlog(match: Match, regular: User, size: int) -> None:
    """What the clean-up finds after it has not run for a long time."""
    long_ago = timezone.now() - timedelta(days=365)
    line = ChatLine.objects.create(match=match, user=regular, name="a", text="Elinize sağlık")
    old = f"'{connection.ops.adapt_datetimefield_value(long_ago)}'"
    some = f"n <= {size // STALE_SHARE}"
    _copy(
        ChatLine,
        f"id = {line.pk} AND {some}",
        match_id=f"{BASE} + n",
        user_id=f"{BASE} + n",
        at=old,
    )
    key = Session.objects.values_list("pk", flat=True).first()
    _copy(Session, f"session_key = '{key}' AND {some}", session_key="'s' || n", expire_date=old)
    guest = {"username": "'guest:' || n", "name_key": "'guest:' || n", "is_guest": "true"}
    _copy(User, f"id = {regular.pk} AND n <= {size // LOGGED_SHARE}", **guest, date_joined=old)


def _copy_matches(match: Match, regular: User, size: int) -> None:
    own, code, logged = f"{BASE} + n", "'c' || n", f"n > {size - size // LOGGED_SHARE}"
    ended = timezone.now() - timedelta(days=100)
    its = f"match_id = {match.pk}"

    def sitter(seat: str) -> str:
        stranger = f"{BASE} + 1 + (n + {seat} * 7919) % {size}"
        is_regular = f"{seat} = 0 AND n % {REGULARS_SHARE} = 0"
        return f"CASE WHEN {is_regular} THEN {regular.pk} ELSE {stranger} END"

    _copy(DealSet, f"id = {match.deal_set_id}", id=own, commitment="'d' || n")
    _copy(
        Match,
        f"id = {match.pk}",
        id=own,
        code=code,
        # A commitment is unique, so the matches that can be replayed share the true one.
        deal_set_id=f"CASE WHEN {logged} THEN deal_set_id ELSE {own} END",
        live=f"""replace(live, '{{"id":{match.pk},', '{{"id":' || ({own}) || ',')""",
        ended_at=f"'{connection.ops.adapt_datetimefield_value(ended)}'",
    )
    _copy(Seat, its, match_id=own, user_id=sitter('"index"'))
    _copy(Result, its, match_id=own)
    _copy(WalkOutCheck, its, match_id=own)
    _copy(LoggedMove, f"{its} AND {logged}", match_id=own)
    _copy(
        LedgerEntry,
        f"match_code = '{match.code}'",
        user_id=sitter("CAST(substr(key, length(key)) AS integer)"),
        key=f"replace(key, match_code, {code})",
        match_code=code,
    )
    _copy(Notice, f"user_id = {regular.pk}", user_id=sitter("0"))


def _copy_accounts(regular: User) -> None:
    own, name = f"{BASE} + n", "'kopya' || n"
    _copy(User, f"id = {regular.pk}", id=own, username=name, name_key=name, look_key=name)
    start = f"key = 'start:batak:{regular.pk}'"
    _copy(LedgerEntry, start, user_id=own, key=f"'start:batak:' || ({own})")
    balances, ledger = Balance._meta.db_table, LedgerEntry._meta.db_table
    _run(f"DELETE FROM {balances}")
    _run(
        f"INSERT INTO {balances} (user_id, game, points, ranked) "
        f"SELECT user_id, game, sum(amount), count(*) > 1 FROM {ledger} GROUP BY user_id, game"
    )


@contextmanager
def _without_checks_or_indexes() -> Iterator[None]:
    """It is far quicker to build an index afterwards. Those behind a constraint have to stay."""
    tables = tuple(model._meta.db_table for model in LARGE)
    if connection.vendor == "sqlite":
        listing = "SELECT name, sql FROM sqlite_master WHERE sql LIKE 'CREATE INDEX%' AND tbl_name"
        off, on = "PRAGMA foreign_keys = OFF", "PRAGMA foreign_keys = ON"
    else:
        listing = (
            "SELECT indexname, indexdef FROM pg_indexes"
            " WHERE indexdef LIKE 'CREATE INDEX%' AND tablename"
        )
        off, on = "SET session_replication_role = replica", "RESET session_replication_role"
        _run("SET maintenance_work_mem = '256MB'")
    indexes = _run(f"{listing} IN {tables}")
    _run(off)
    for name, _ in indexes:
        _run(f'DROP INDEX "{name}"')
    yield
    for _, definition in indexes:
        _run(definition)
    _run(on)


def _run(statement: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return list(cursor.fetchall()) if cursor.description else []
