"""Multiplying a real row in PostgreSQL."""

from django.db import connection
from django.db.models import Model

COPIES = 100_000
# Copies take their ids from here, clear of those that the sequences give.
BASE = 1_000_000


def copy(model: type[Model], where: str, **changed: str) -> None:
    """`where` and the `changed` columns are SQL, in which `n` numbers the copy."""
    fields = model._meta.concrete_fields
    columns = [str(f.column) for f in fields if f.column != "id" or "id" in changed]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} "
            f"FROM {table}, generate_series(1, {COPIES}) AS n WHERE {where}"
        )
