"""Who sits where in a round with real cards, as the desk, the wall and the prints list it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from games.scorepads.layout import LAYOUTS
from games.scorepads.models import Pad
from kagitoyna.core.text import alphabetical
from tournaments import store
from tournaments.engine.scoring import RoundScores, Side, Sitting
from tournaments.models import Table, Tournament, playing_in
from tournaments.reporting.report import Report


class Place(NamedTuple):
    """One person's. Seats count from 1, and someone with a bye has no table."""

    name: str
    entrant: int | None
    table: int = 0
    seat: int = 0


class Column(NamedTuple):
    """The seats that write one score together."""

    seats: tuple[int, ...]
    places: list[Place]


class RoomTable(NamedTuple):
    pk: int
    sitting: Sitting
    pad: Pad
    # What its pad says so far, by side. Empty before the first hand.
    totals: list[int]

    @property
    def is_sent(self) -> bool:
        return bool(self.pad.sent_at) and not self.pad.locked

    @property
    def lines(self) -> list[tuple[Side, int | None]]:
        """Each side with its official total, or until there is one with its pad's."""
        sitting = self.sitting
        if sitting.ended:
            return [(side, side.total if sitting.scored else None) for side in sitting.in_order]
        return [
            (side, self.totals[at] if self.totals else None)
            for at, side in enumerate(sitting.sides)
        ]


def tables(tournament: Tournament, round_: RoundScores) -> list[RoomTable]:
    rows = store.tables_of(tournament).filter(round__number=round_.number).select_related("pad")
    sittings = {sitting.pad: sitting for sitting in round_.tables}
    return [
        RoomTable(row.pk, sittings[row.pad.code], row.pad, _totals(tournament, row.pad))
        for row in rows
        if row.pad and row.pad.code in sittings
    ]


def sent_again(tournament: Tournament) -> QuerySet[Table]:
    """Tables of any round that have a result, and have sent another."""
    sent = store.tables_of(tournament).filter(pad__sent_at__isnull=False, pad__locked=False)
    return sent.filter(seen_revision__gt=0).select_related("round")


def by_seat(
    tournament: Tournament, report: Report, round_: RoundScores, table: Sitting
) -> list[Place]:
    places = []
    for side, seats in zip(table.sides, tournament.sides, strict=True):
        names = list(_names(report, round_, side)) or [tournament.filler_name] * len(seats)
        places += [
            Place(name, side.entrant, table.number, seat + 1)
            for name, seat in zip(names, seats, strict=False)
        ]
    return sorted(places, key=lambda place: place.seat)


def by_name(tournament: Tournament, report: Report, round_: RoundScores) -> list[Place]:
    seated = (by_seat(tournament, report, round_, table) for table in round_.tables)
    places = [place for table in seated for place in table if place.entrant]
    places += [
        Place(name, side.entrant) for side in round_.byes for name in _names(report, round_, side)
    ]
    return sorted(places, key=lambda place: alphabetical(place.name))


def columns(tournament: Tournament, places: list[Place]) -> list[Column]:
    """`places` are one table's, by seat."""
    together = LAYOUTS[tournament.game].columns(tournament.rules, tournament.options)
    return [Column(tuple(seats), [places[seat] for seat in seats]) for seats in together]


def _names(report: Report, round_: RoundScores, side: Side) -> Iterator[str]:
    return map(str, playing_in(round_.number, report.persons.get(side.entrant or 0, ())))


def _totals(tournament: Tournament, pad: Pad) -> list[int]:
    if not pad.lines:
        return []
    totals = pad.sheet.totals
    return [tournament.rules.side_total(totals, tuple(seats)) for seats in tournament.sides]
