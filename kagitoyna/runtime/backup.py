"""The whole database as one file that SQLite and PostgreSQL can both be filled from.

The file is gzipped JSON lines: a header, then for each table a heading and its rows, then an end
mark. Django's `dumpdata` would cut times to milliseconds, lose the next ids, and on a running
site read each table at a different moment.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from datetime import date, time
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, JSONField, Model
from django.db.models.fields import AutoFieldMixin

from kagitoyna.core.steps import batches, snapshot

FORMAT = "kagitoyna-backup/1"
ROWS_A_BATCH = 2000
# `migrate` fills these by itself, so a new database has rows in them.
SEEDED_APPS = ("auth", "contenttypes")
_MALFORMED = (AttributeError, KeyError, RecursionError, TypeError, ValueError)

Tables = dict[str, type[Model]]


class BackupError(Exception):
    pass


def write(path: Path) -> int:
    """Returns the number of rows. The file appears whole or not at all, for its owner only."""
    draft, rows = path.with_name(f".{path.name}.part"), 0
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600, exist_ok=False)
    try:
        encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
        with draft.open("wb") as raw:
            with gzip.open(raw, "wt", compresslevel=3, encoding="ascii") as file, snapshot():
                for line in _lines():
                    rows += isinstance(line, tuple)
                    file.write(encode(line) + "\n")
            # Or a power cut could leave an empty file in place of the one that it replaces.
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return rows


def read(path: Path) -> int:
    """Fill an unused database, in one transaction, and migrate it. Returns the number of rows."""
    try:
        with gzip.open(path, "rt", encoding="ascii") as file:
            lines = map(json.loads, file)
            written_with = _migrations_in(next(lines, None))
            _check_unused()
            tables = _tables(_migrate_to(written_with))
            try:
                with transaction.atomic():
                    _clear(tables)
                    return _fill(tables, lines)
            finally:
                # Older rows go through the same migrations as a database that is upgraded.
                call_command("migrate", interactive=False, verbosity=0)
    except (gzip.BadGzipFile, EOFError, zlib.error, *_MALFORMED) as error:
        raise BackupError(f"{path} is damaged, or is not a backup: {error}") from None
    except (Error, ValidationError) as error:
        raise BackupError(f"the database refused {path}: {error}") from None


def _tables(registry: Apps = apps) -> Tables:
    models = registry.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def _migrations() -> list[str]:
    return sorted(".".join(key) for key in MigrationRecorder(connection).applied_migrations())


def _lines() -> Iterator[object]:
    yield {"format": FORMAT, "migrations": _migrations()}
    for table, model in _tables().items():
        columns = [field.attname for field in model._meta.local_concrete_fields]
        yield {"table": table, "columns": columns, "last_id": _last_id(model)}
        for batch in batches(model._base_manager.all(), *columns, size=ROWS_A_BATCH):
            yield from (row[1:] for row in batch)
    yield {"end": True}


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _migrations_in(header: Any) -> set[str]:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError(f"it does not begin with {FORMAT}")
    names, graph = set(header["migrations"]), MigrationLoader(None).graph
    known = {".".join(key): key for key in graph.nodes}
    if unknown := sorted(names - known.keys()):
        raise BackupError(
            f"the backup is from another version ({unknown[0]} is unknown here): "
            "restore it with the version that wrote it, or a later one"
        )
    needed = {".".join(key) for name in names for key in graph.forwards_plan(known[name])}
    if not names or needed != names:
        raise ValueError("its list of migrations has gaps")
    return names


def _check_unused() -> None:
    existing = connection.introspection.table_names()
    for table, model in _tables().items():
        ours = table in existing and model._meta.app_label not in SEEDED_APPS
        if ours and model._base_manager.exists():
            raise BackupError(f"the database is in use ({table} has rows): restore into a new one")


def _migrate_to(wanted: set[str]) -> Apps:
    """Backwards too, since `prepare` may have been run. Returns the models as they were then."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    applied, in_order = set(_migrations()), [migration for migration, _backwards in plan]
    undo = [(one, True) for one in reversed(in_order) if str(one) in applied - wanted]
    do = [(one, False) for one in in_order if str(one) in wanted - applied]
    for steps in filter(None, (undo, do)):
        MigrationExecutor(connection).migrate(None, plan=steps)
    keys = [(one.app_label, one.name) for one in in_order if str(one) in wanted]
    return executor.loader.project_state(keys).apps


def _clear(tables: Tables) -> None:
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")


def _fill(tables: Tables, lines: Iterator[Any]) -> int:
    """Plain SQL, so that no signal, default or `save` has a say. Keys are checked at the commit."""
    count, last_ids = 0, {}
    heading: dict[str, Any] = {}
    for are_rows, run in groupby(lines, key=lambda line: isinstance(line, list)):
        if are_rows:
            while batch := list(islice(run, ROWS_A_BATCH)):
                _insert(tables[heading["table"]], heading["columns"], batch)
                count += len(batch)
        else:
            for heading in run:
                if heading.get("last_id"):
                    last_ids[heading["table"]] = heading["last_id"]
    if "end" not in heading:
        raise ValueError("it has no end mark")
    for table, last_id in last_ids.items():
        _set_last_id(tables[table], last_id)
    return count


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    database = transaction.get_connection()
    values = [[_stored(*pair, database) for pair in zip(fields, row, strict=True)] for row in rows]
    try:
        with database.cursor() as cursor:
            sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"
            cursor.executemany(sql, values)
    except Error as error:
        raise BackupError(f"the database refused a row of {model._meta.label}: {error}") from None


def _stored(field: "Field[Any, Any]", value: Any, database: Any) -> Any:
    if isinstance(field, JSONField) and not field.null:
        # Here None is JSON's null, not the database's.
        return field.get_db_prep_value(value, database)
    return field.get_db_prep_save(field.to_python(value), database)


def _last_id(model: type[Model]) -> int | None:
    """The id of a deleted guest must not be given again: an old session may still name it."""
    key, table = model._meta.pk, model._meta.db_table
    if not isinstance(key, AutoFieldMixin):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [table, key.column])
        return cursor.fetchone()[0]


def _set_last_id(model: type[Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, model._meta.pk.column, last_id])
