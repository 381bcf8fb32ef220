"""A tournament's rounds and standings, from its played and typed results, in a few queries."""

import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F, Q, QuerySet, Sum
from msgspec import Struct

from games.matches.models import Forfeit, Result, Seat
from games.matches.settlement import placing
from games.rules.game import AnyGame
from kagitoyna.core.queries import written_once
from tournaments.engine import standings
from tournaments.engine.scoring import RoundScores, Side, Sitting, score_round
from tournaments.engine.standings import Row
from tournaments.models import Bye, Chair, Entrant, Person, Tournament, TypedResult, playing_in
from tournaments.store import tables_of

OUTCOME = ("void", "totals", "places", "put_last", "forfeits")
NOT_THERE = (Forfeit.NO_SHOW, Forfeit.EMPTY_CHAIR)
# A changed name is not a change of the tournament, so a kept report also ages.
KEPT_SECONDS = 60
MOST_KEPT = 16
LARGE_FROM = 100
LARGE_LAG_SECONDS = 5


class Report(Struct, frozen=True):
    rounds: list[RoundScores]
    standings: list[Row]
    rows: dict[int, Row]
    # Also those who are not in the standings, in the order of entry.
    entrants: list[Entrant]
    # By entrant, with real cards.
    persons: dict[int, list[Person]] = {}


class Edition(Struct, frozen=True):
    """A report that a process keeps for its pages."""

    report: Report
    version: str
    stage: tuple[str, int]
    made_at: float


# By the tournament's code, the one that was read longest ago first.
_editions: dict[str, Edition] = {}
_computing = threading.Lock()


def version_of(tournament: Tournament) -> str:
    """Differs after any change, even a new result that the tournament has not heard of yet."""
    return f"{tournament.revision}.{_with_results(tournament.pk)[0].results or 0}"


@written_once
def _with_results(tournament_id: int) -> QuerySet[Any]:
    results = Sum("drawn_rounds__tables__match__result_revision")
    return Tournament.objects.filter(pk=tournament_id).only("pk").annotate(results=results)


def shared(tournament: Tournament, version: str) -> Report:
    return edition(tournament, version).report


def edition(tournament: Tournament, version: str) -> Edition:
    """For pages: however many ask, a process computes each version once. Do not change it.

    Within a phase, a large tournament's may be a few seconds behind: its results come too fast.
    """
    stage = tournament.phase, tournament.round_number
    with _computing:
        kept = _editions.pop(tournament.code, None)
        if kept is None or kept.stage != stage or not _will_do(tournament, kept, version):
            kept = Edition(build(tournament), version, stage, time.time())
        _editions[tournament.code] = kept
        if len(_editions) > MOST_KEPT:
            del _editions[next(iter(_editions))]
        return kept


def _will_do(tournament: Tournament, kept: Edition, version: str) -> bool:
    # A desk must show at once what was just typed at it.
    is_large = len(kept.report.entrants) >= LARGE_FROM and not tournament.real_cards
    seconds = KEPT_SECONDS if kept.version == version else LARGE_LAG_SECONDS * is_large
    return time.time() - kept.made_at < seconds


def build(tournament: Tournament) -> Report:
    rounds = _rounds(tournament)
    for round_ in rounds:
        score_round(round_, -1 if tournament.rules.low_wins else 1)
    # Read after the rounds, so that it has everyone who is in them.
    entered = tournament.entrants.exclude(state=Entrant.State.INVITED)
    entrants = list(entered.select_related("user", "partner"))
    rows = {entrant.pk: _row(entrant) for entrant in entrants if entrant.lot}
    if tournament.real_cards and not all(_is_whole(round_, rows) for round_ in rounds):
        # Between two of these queries, a desk took back the draw or one of its entrants.
        return build(tournament)
    persons = _persons(tournament)
    for round_ in rounds:
        for side in round_.everyone:
            playing = playing_in(round_.number, persons.get(side.entrant or 0, ()))
            side.name = " & ".join(map(str, playing)) or rows[side.entrant or 0].name
    swiss = tournament.format == Tournament.Format.SWISS
    ranked = standings.rank(list(rows.values()), rounds, swiss=swiss)
    return Report(rounds, ranked, rows, entrants, persons)


def _is_whole(round_: RoundScores, rows: dict[int, Row]) -> bool:
    return bool(round_.tables) and all(side.entrant in rows for side in round_.everyone)


def _persons(tournament: Tournament) -> dict[int, list[Person]]:
    persons: dict[int, list[Person]] = {}
    for person in tournament.persons.select_related("user") if tournament.real_cards else ():
        persons.setdefault(person.entrant_id, []).append(person)
    return persons


def _row(entrant: Entrant) -> Row:
    return Row(
        entrant=entrant.pk,
        lot=entrant.lot or 0,
        name=entrant.name,
        people=entrant.people,
        named=entrant.named,
        state=entrant.state,
        active=entrant.state == Entrant.State.ENTERED,
        disqualified=entrant.state == Entrant.State.REMOVED,
        keeps_rank=entrant.keeps_rank,
    )


def _rounds(tournament: Tournament) -> list[RoundScores]:
    """Later queries may see more than earlier ones, never less, so they run from the top down."""
    rounds = {
        each.pk: RoundScores(each.number, [], each.knockout, each.duplicate, each.closed)
        for each in tournament.drawn_rounds.all()
    }
    tables = tables_of(tournament).values_list(
        "pk", "round_id", "number", "match__code", "pad__code"
    )
    rows = [row for row in tables if row[1] in rounds]
    chairs, seats_by_side = _chairs(tournament), tournament.sides
    results = _played(tournament) | _typed(tournament)
    for pk, round_id, number, code, pad in rows:
        sides = [chairs[pk].get(side) or Side() for side in range(len(seats_by_side))]
        table = Sitting(number, sides, code or "", pad=pad or "")
        if result := results.get(pk):
            table.ended, table.void = True, result["void"]
            for side, seats in zip(sides, seats_by_side, strict=True):
                _fill(tournament.rules, side, seats, result)
        rounds[round_id].tables.append(table)
    if tournament.real_cards:
        byes = Bye.objects.filter(round__in=list(rounds))
        for round_id, entrant, seed in byes.values_list("round", "entrant", "seed"):
            rounds[round_id].byes.append(Side(entrant, seed))
    return list(rounds.values())


def _fill(rules: AnyGame, side: Side, seats: Sequence[int], result: dict[str, Any]) -> None:
    """`result` has the `OUTCOME`, the `sheet`, and the `empty` seats, where no person sat down."""
    side.sat = side.entrant is None or not result["empty"].issuperset(seats)
    if result["forfeits"]:
        side.forfeited |= placing.gave_up(result["forfeits"][seat] for seat in seats)
    side.hands = [rules.side_total(hand, tuple(seats)) for hand in result["sheet"]]
    if not result["void"]:
        side.total = rules.side_total(result["totals"], tuple(seats))
        side.match_place = result["places"][seats[0]]
        side.put_last = any(seat in result["put_last"] for seat in seats)


def _chairs(tournament: Tournament) -> dict[int, dict[int, Side]]:
    chairs: dict[int, dict[int, Side]] = defaultdict(dict)
    rows = Chair.objects.filter(round__tournament=tournament).order_by()
    for table_id, side, entrant, seed, forfeited in rows.values_list(
        "table_id", "side", "entrant_id", "seed", "forfeited"
    ):
        chairs[table_id][side] = Side(entrant, seed, forfeited=forfeited)
    return chairs


def _played(tournament: Tournament) -> dict[int, Any]:
    """By table: the official result of its match."""
    own = Q(match__tournament_table__round__tournament=tournament)
    official = Result.objects.filter(own, revision=F("match__result_revision")).order_by()
    rows = official.values(
        *OUTCOME, table=F("match__tournament_table"), sheet=F("match__tournament_table__sheet")
    )
    results: dict[int, Any] = {row["table"]: {**row, "empty": set()} for row in rows}
    unsat = Seat.objects.filter(own, Q(user=None) | Q(no_show=True)).order_by()
    for table_id, index in unsat.values_list("match__tournament_table", "index"):
        if table_id in results:
            results[table_id]["empty"].add(index)
    return results


def _typed(tournament: Tournament) -> dict[int, Any]:
    """By table: the latest result that was typed in."""
    latest = TypedResult.objects.filter(
        table__round__tournament=tournament, revision=F("table__seen_revision")
    )
    results: dict[int, Any] = {}
    for row in latest.order_by().values(*OUTCOME, "table", "sheet"):
        empty = {seat for seat, why in enumerate(row["forfeits"]) if why in NOT_THERE}
        results[row["table"]] = {**row, "empty": empty}
    return results
