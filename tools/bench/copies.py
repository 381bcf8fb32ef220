"""Multiplying a real row by SQL."""

from django.db import connection
from django.db.models import Model

COPIES = 100_000
# Copies take their ids from here, clear of those that the sequences give.
BASE = 1_000_000
SERIES = f"generate_series(1, {COPIES}) AS n"


def copy(model: type[Model], where: str, numbers: str = SERIES, **changed: str) -> None:
    """`where` and the `changed` columns are SQL, in which `n`, from `numbers`, is the copy's."""
    fields = model._meta.concrete_fields
    columns = [str(f.column) for f in fields if f.column != "id" or "id" in changed]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM {table}, {numbers} WHERE {where}"
        )
