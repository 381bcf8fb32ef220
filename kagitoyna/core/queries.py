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


def written_once(make: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Keeps the SQL of `make`, whose arguments must be plain values that it only filters by.

    The rows may have annotations, but nothing from `select_related`.
    """

    @cache
    def written(count: int) -> tuple[QuerySet[M], str, tuple[Any, ...]]:
        rows = make(*(RawSQL("%s", [_Argument(place)]) for place in range(count)))
        return rows.model._base_manager.all(), *rows.query.sql_with_params()

    @wraps(make)
    def run(*values: object) -> list[M]:
        rows, sql, params = written(len(values))
        adapt = connections[rows.db].ops.adapt_datetimefield_value
        given = [adapt(value) if isinstance(value, datetime) else value for value in values]
        filled = [given[each.place] if isinstance(each, _Argument) else each for each in params]
        return list(rows.raw(sql, filled))

    return run


def count_of(rows: QuerySet[Any]) -> Subquery:
    """As an annotation that groups nothing, and so saves a query."""
    counted = Func("pk", function="COUNT", output_field=IntegerField())
    return Subquery(rows.order_by().values(count=counted))
