"""For the few queries that a whole crowd makes at once.

The ORM takes several times longer to write a query than the database takes to answer it.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache, wraps
from typing import Any, NamedTuple, TypeVar

from django.db import connections
from django.db.models import Func, IntegerField, Model, QuerySet, Subquery
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


class _Argument(NamedTuple):
    place: int


class _Written:
    def __init__(self, rows: QuerySet[Any]) -> None:
        self.model, self.alias = rows.model, rows.db
        self.sql, self.params = rows.query.sql_with_params()
        self.fields: list[Any] = []

    def run(self, values: tuple[object, ...]) -> list[Any]:
        database = connections[self.alias]
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(value) if isinstance(value, datetime) else value for value in values]
        params: list[Any] = [given[p.place] if isinstance(p, _Argument) else p for p in self.params]
        with database.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
            if rows and not self.fields:
                self._learn([column[0] for column in cursor.description], database)
        return [self._instance(list(row), database) for row in rows]

    def _learn(self, columns: list[str], database: Any) -> None:
        """The model's own columns come first, and the annotations after them."""
        fields = [field for field in self.model._meta.concrete_fields if field.column in columns]
        self.annotations = columns[len(fields) :]
        self.conversions = [
            (place, convert, column)
            for place, column in enumerate(field.cached_col for field in fields)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]
        self.fields = [field.attname for field in fields]

    def _instance(self, row: list[Any], database: Any) -> Any:
        for place, convert, column in self.conversions:
            row[place] = convert(row[place], column, database)
        own = len(self.fields)
        instance = self.model.from_db(self.alias, self.fields, row[:own])
        vars(instance).update(zip(self.annotations, row[own:], strict=True))
        return instance


def written_once(make: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Keeps the SQL of `make`, whose arguments must be plain values that it only filters by.

    The rows may have annotations that are numbers or text, but nothing from `select_related`.
    """

    @cache
    def written(count: int) -> _Written:
        return _Written(make(*(RawSQL("%s", [_Argument(place)]) for place in range(count))))

    @wraps(make)
    def run(*values: object) -> list[M]:
        return written(len(values)).run(values)

    return run


def count_of(rows: QuerySet[Any]) -> Subquery:
    """As an annotation that groups nothing, and so saves a query."""
    counted = Func("pk", function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().values(count=counted))
