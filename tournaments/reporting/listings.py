"""What the pages list: entrants, the tables of a round, and the bracket."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from accounts.names import fold
from tournaments.engine.scoring import RoundScores, Side, Sitting
from tournaments.engine.seating.knockout import tables_by_round
from tournaments.engine.standings import Row
from tournaments.models import Entrant, Schedule, Tournament
from tournaments.reporting.report import Report

# A wider round is read in the list of tables.
MOST_TABLES_IN_BRACKET = 16
PODIUM = 3
STATE_ORDER = [state.value for state in (*Entrant.HOLDING_A_PLACE, Entrant.State.WAITING)]


class Named(Protocol):
    @property
    def name(self) -> str | None: ...


N = TypeVar("N", bound=Named)


def named(things: Iterable[N], search: str) -> list[N]:
    wanted = fold(search)
    return [thing for thing in things if not wanted or wanted in fold(thing.name or "")]


def entrants(report: Report) -> list[Entrant]:
    """Those with a place, then the waiting list in its order, then the rest."""
    return sorted(report.entrants, key=lambda each: [*STATE_ORDER, each.state].index(each.state))


def podium(tournament: Tournament, report: Report) -> list[Row]:
    finished = tournament.phase == Tournament.Phase.FINISHED
    return [row for row in report.standings[:PODIUM] if finished and row.may_have_cup]


def all_rounds(tournament: Tournament, report: Report, wanted: int) -> list[RoundScores]:
    """The drawn rounds, and after them a Lig's planned ones, with tables only for `wanted`."""
    rounds = list(report.rounds)
    if tournament.format == Tournament.Format.LEAGUE and tournament.running:
        schedule = Schedule.objects.filter(tournament=tournament).first()
        for number, tables in enumerate(schedule.rounds if schedule else [], len(rounds) + 1):
            shown = enumerate(tables if number == wanted else [], 1)
            planned = [_planned(tournament, report, index, table) for index, table in shown]
            rounds.append(RoundScores(number, planned))
    return rounds


def bracket(tournament: Tournament, report: Report) -> list[RoundScores]:
    """The knockout rounds so far, and empty ones down to the final."""
    rounds, size = [round_ for round_ in report.rounds if round_.knockout], tournament.table_size
    # With byes, how many tables are to come depends on who is still in the room.
    if rounds and tournament.running and not tournament.gives_byes:
        for count in tables_by_round(len(rounds[-1].tables) * size, size)[1:]:
            empty = [Sitting(number, []) for number in range(1, count + 1)]
            rounds.append(RoundScores(rounds[-1].number + 1, empty, knockout=True))
    return [round_ for round_ in rounds if len(round_.tables) <= MOST_TABLES_IN_BRACKET]


def _planned(tournament: Tournament, report: Report, number: int, table: list[int]) -> Sitting:
    rows = (report.rows[entrant] for entrant in table if entrant in report.rows)
    sides = [Side(row.entrant, name=row.name) for row in rows if row.active]
    return Sitting(number, sides + [Side()] * (tournament.table_size - len(sides)))
