"""Every correction of a typed result, for all to see."""

from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Tournament, TypedResult
from tournaments.reporting.report import Report


class Correction(NamedTuple):
    round: int
    table: int
    # By side.
    names: list[str]
    before: list[str]
    after: list[str]
    reason: str
    by: str
    at: datetime

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """Each side whose line changed, with the old line and the new."""
        lines = zip(self.names, self.before, self.after, strict=True)
        return [(name, old, new) for name, old, new in lines if old != new]


def of(tournament: Tournament, report: Report) -> list[Correction]:
    """The latest first."""
    revised = TypedResult.objects.filter(
        table__round__tournament=tournament, table__seen_revision__gt=1
    )
    found = []
    for old, new in pairwise(revised.select_related("table__round", "by")):
        number = new.table.round.number
        if old.table_id == new.table_id and number <= len(report.rounds):
            sides = report.rounds[number - 1].tables[new.table.number - 1].sides
            found.append(
                Correction(
                    number,
                    new.table.number,
                    [side.name or tournament.filler_name for side in sides],
                    _lines(tournament, old),
                    _lines(tournament, new),
                    "" if tournament.hidden else new.reason,
                    new.by.name,
                    new.at,
                )
            )
    return sorted(found, key=lambda each: each.at, reverse=True)


def _lines(tournament: Tournament, result: TypedResult) -> list[str]:
    def line(seats: tuple[int, ...]) -> str:
        if result.void:
            return pgettext("tournament", "Void")
        if result.forfeits and all(result.forfeits[seat] for seat in seats):
            return _("Did not play")
        return str(tournament.rules.side_total(result.totals, seats))

    return [line(tuple(seats)) for seats in tournament.sides]
