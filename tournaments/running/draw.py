"""Drawing the next round: who plays, at which table, and on which deals."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from games.matches import deals
from tournaments.engine.seating import knockout, league, swiss
from tournaments.engine.seating.history import Chairs, History, Tables
from tournaments.models import Chair, Round, Schedule, Table, Tournament
from tournaments.reporting import report
from tournaments.reporting.report import Report

LEAST_ENTRANTS = 2


class Draw(Struct, frozen=True):
    """Without tables, too few entrants are left for a round."""

    version: str
    tables: list[Chairs] = []
    seeds: dict[int, int] = {}
    schedule: list[Tables] | None = None


def prepare(tournament: Tournament) -> Draw:
    """Only reads, so the slow part of a draw needs no lock."""
    version, so_far = report.version_of(tournament), report.build(tournament)
    number = tournament.round_number + 1
    seeds = _contenders(tournament, so_far)
    if len(seeds) < LEAST_ENTRANTS:
        return Draw(version)
    history = History(
        tournament.table_size,
        ([side.entrant for side in table.sides] for each in so_far.rounds for table in each.tables),
    )
    rng, order, schedule = Random(f"{tournament.seed}:{number}"), list(seeds), None
    if number > tournament.rounds:
        tables = knockout.seat(order, history)
    elif tournament.format == Tournament.Format.SWISS:
        tables = swiss.seat(order, history, rng)
    else:
        tables, *schedule = _league_rounds(tournament, order, history, rng)
    # Shuffled first, so that where seats are equally due, the standings do not pick them.
    seated = [history.in_seats(rng.sample(table, len(table))) for table in tables]
    return Draw(version, seated, seeds, schedule)


def save(tournament: Tournament, draw: Draw, new_secret: Callable[[], str]) -> None:
    tournament.round_number += 1
    drawn = Round.objects.create(
        tournament=tournament,
        number=tournament.round_number,
        knockout=tournament.in_knockout,
        duplicate=tournament.duplicate and not tournament.in_knockout,
    )
    common = deals.create(new_secret(), shared=True) if drawn.duplicate else None
    tables = Table.objects.bulk_create(
        Table(round=drawn, number=number, deal_set=common or deals.create(new_secret()))
        for number in range(1, len(draw.tables) + 1)
    )
    Chair.objects.bulk_create(
        Chair(round=drawn, table=table, side=side, entrant_id=entrant, seed=draw.seeds[entrant])
        for table, chairs in zip(tables, draw.tables, strict=True)
        for side, entrant in enumerate(chairs)
        if entrant
    )
    if draw.schedule is not None:
        Schedule.objects.update_or_create(tournament=tournament, defaults={"rounds": draw.schedule})


def _contenders(tournament: Tournament, so_far: Report) -> dict[int, int]:
    """Those who play the next round, best first, each with its seed."""
    if tournament.in_knockout:
        sides = [row.last_side for row in so_far.standings if row.last_side and row.through]
        sides.sort(key=lambda side: (side.place, side.seed))
        return {side.entrant: side.seed for side in sides if side.entrant}
    active = [row.entrant for row in so_far.standings if row.active]
    if tournament.cut and tournament.round_number == tournament.rounds:
        active = active[: tournament.cut]
    return {entrant: seed for seed, entrant in enumerate(active, 1)}


def _league_rounds(
    tournament: Tournament, entrants: list[int], history: History, rng: Random
) -> list[Tables]:
    planned = Schedule.objects.filter(tournament=tournament).first()
    kept = league.keep(planned.rounds, entrants, history.size) if planned else None
    return kept or league.plan(entrants, tournament.rounds - tournament.round_number, history, rng)
