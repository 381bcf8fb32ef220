"""Drawing the next round: who plays, at which table, and on which deals."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from random import Random

from msgspec import Struct

from games.matches import deals
from games.ratings import reading
from tournaments.engine.seating import byes, knockout, league, swiss
from tournaments.engine.seating.history import Chairs, History, Tables
from tournaments.models import Bye, Chair, Round, Schedule, Table, Tournament
from tournaments.reporting import report
from tournaments.reporting.report import Report

LEAST_ENTRANTS = 2


class Draw(Struct, frozen=True):
    """Without tables, too few entrants are left for a round. One with a seed only has a bye."""

    version: str
    tables: list[Chairs] = []
    seeds: dict[int, int] = {}
    schedule: list[Tables] | None = None


def prepare(tournament: Tournament) -> Draw:
    """Only reads, so the slow part of a draw needs no lock."""
    version, so_far = report.version_of(tournament), report.build(tournament)
    number = tournament.round_number + 1
    seeds, ratings = contenders(tournament, so_far), _first_ratings(tournament, so_far)
    if ratings:
        best_first = sorted(seeds, key=lambda entrant: -ratings[entrant])
        seeds = {entrant: seed for seed, entrant in enumerate(best_first, 1)}
    if len(seeds) < LEAST_ENTRANTS:
        return Draw(version)
    history = History(
        tournament.table_size,
        ([side.entrant for side in table.sides] for each in so_far.rounds for table in each.tables),
    )
    again = f":{tournament.redraws}" if tournament.redraws else ""
    rng, order, schedule = Random(f"{tournament.seed}:{number}{again}"), list(seeds), None
    # A first round keeps the best rated apart, as a knockout does.
    is_seeded = len(set(ratings.values())) > 1
    if number > tournament.rounds or (is_seeded and tournament.format == Tournament.Format.SWISS):
        tables = knockout.seat(_playing(tournament, order, so_far), history)
    elif tournament.format == Tournament.Format.SWISS:
        tables = swiss.seat(_playing(tournament, order, so_far), history, rng)
    elif tournament.gives_byes:
        tables, *schedule = _league_rounds_with_byes(tournament, order, so_far, history, rng)
    else:
        tables, *schedule = _league_rounds(tournament, order, history, rng)
    # Shuffled first, so that where seats are equally due, the standings do not pick them.
    seated = [history.in_seats(rng.sample(table, len(table))) for table in tables]
    return Draw(version, seated, seeds, schedule)


def save(tournament: Tournament, draw: Draw, new_secret: Callable[[], str] | None) -> None:
    """Real cards have no secret, and no deals."""
    tournament.round_number += 1
    drawn = Round.objects.create(
        tournament=tournament,
        number=tournament.round_number,
        knockout=tournament.in_knockout,
        duplicate=tournament.duplicate and not tournament.in_knockout,
    )
    tables = [Table(round=drawn, number=number) for number in range(1, len(draw.tables) + 1)]
    if new_secret:
        common = deals.create(new_secret(), shared=True) if drawn.duplicate else None
        for table in tables:
            table.deal_set = common or deals.create(new_secret())
    Table.objects.bulk_create(tables)
    Chair.objects.bulk_create(
        Chair(round=drawn, table=table, side=side, entrant_id=entrant, seed=draw.seeds[entrant])
        for table, chairs in zip(tables, draw.tables, strict=True)
        for side, entrant in enumerate(chairs)
        if entrant
    )
    seated = {entrant for chairs in draw.tables for entrant in chairs}
    Bye.objects.bulk_create(
        Bye(round=drawn, entrant_id=entrant, seed=seed)
        for entrant, seed in reversed(draw.seeds.items())
        if entrant not in seated
    )
    if draw.schedule is not None:
        Schedule.objects.update_or_create(tournament=tournament, defaults={"rounds": draw.schedule})


def contenders(tournament: Tournament, so_far: Report) -> dict[int, int]:
    """Those who play the next round, best first, each with its seed."""
    if tournament.in_knockout:
        sides = [row.last_side for row in so_far.standings if row.last_side and row.through]
        sides.sort(key=lambda side: (side.place, side.seed))
        return {side.entrant: side.seed for side in sides if side.entrant}
    active = [row.entrant for row in so_far.standings if row.active]
    if tournament.cut and tournament.round_number == tournament.rounds:
        active = active[: tournament.cut]
    return {entrant: seed for seed, entrant in enumerate(active, 1)}


def _first_ratings(tournament: Tournament, so_far: Report) -> dict[int, float]:
    """By entrant, for the first round on the site. With real cards, the lots decide."""
    if tournament.round_number or tournament.real_cards:
        return {}
    people = {each.pk: [user.pk for user in each.people] for each in so_far.entrants if each.lot}
    ratings = reading.ratings_of(chain(*people.values()), tournament.game)
    return {pk: reading.mean_of(ratings[each] for each in own) for pk, own in people.items()}


def _playing(tournament: Tournament, order: list[int], so_far: Report) -> list[int]:
    """Without those whose turn it is for a bye: the best in a knockout, and else the last."""
    if not tournament.gives_byes:
        return order
    size = tournament.table_size
    if tournament.round_number < tournament.rounds:
        out = byes.choose(order[::-1], size, *_turns(so_far))
    else:
        rounds = (round_ for round_ in so_far.rounds if round_.knockout)
        had = Counter(side.entrant or 0 for round_ in rounds for side in round_.byes)
        out = byes.choose(order, size, had, {})
    return [entrant for entrant in order if entrant not in out]


def _turns(so_far: Report) -> tuple[dict[int, int], dict[int, int]]:
    """By entrant: the byes that it has had, and the matches that it has played."""
    rows = so_far.rows.items()
    return {who: row.byes for who, row in rows}, {who: row.played for who, row in rows}


def _league_rounds_with_byes(
    tournament: Tournament, entrants: list[int], so_far: Report, history: History, rng: Random
) -> list[Tables]:
    had, played = _turns(so_far)
    planned = Schedule.objects.filter(tournament=tournament).first()
    if planned and byes.is_in_turn(planned.rounds[0], entrants, history.size, had):
        return list(planned.rounds)
    left = tournament.rounds - tournament.round_number
    return byes.plan_league(entrants, left, history, had, played, rng)


def _league_rounds(
    tournament: Tournament, entrants: list[int], history: History, rng: Random
) -> list[Tables]:
    planned = Schedule.objects.filter(tournament=tournament).first()
    kept = league.keep(planned.rounds, entrants, history.size) if planned else None
    return kept or league.plan(entrants, tournament.rounds - tournament.round_number, history, rng)
