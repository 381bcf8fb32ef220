"""What `manage.py audit` checks of a tournament with real cards, which has no log to replay."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F

from games.matches.settlement import placing
from games.rules.paper import Impossible
from games.rules.sheet import Sheet
from kagitoyna.core.steps import batches
from tournaments import store
from tournaments.models import Entrant, Table, Tournament, TypedResult
from tournaments.reporting import listings, report


def differences() -> Iterator[str]:
    for batch in batches(Tournament.objects.filter(real_cards=True), "code"):
        for pk, code in batch:
            # One that is being played may change between two queries, so a difference must last.
            if found := list(_of_tournament(pk)):
                lasting = set(_of_tournament(pk))
                yield from (f"tournament {code}: {each}" for each in found if each in lasting)


def _of_tournament(pk: int) -> Iterator[str]:
    tournament = Tournament.objects.get(pk=pk)
    tables = store.tables_of(tournament).select_related("round", "pad")
    for table in tables.prefetch_related("typed_results", "chairs"):
        place = f"round {table.round.number}, table {table.number}"
        yield from (f"{place}: {fault}" for fault in _of_table(tournament, table))
    if tournament.rated or tables.exclude(match=None).exists():
        yield "it has real cards, and yet could move points"
    if tournament.drawn_rounds.filter(byes__entrant=F("chairs__entrant")).exists():
        yield "an entrant has both a chair and a bye"
    built = report.build(tournament)
    for entrant in built.entrants:
        present = [p for p in built.persons.get(entrant.pk, ()) if p.until_round is None]
        if Counter(name for name, _account in entrant.named) != Counter(map(str, present)):
            yield f"entrant {entrant.pk} does not have the names of its people"
    cups = Entrant.objects.filter(tournament=pk).exclude(trophy=None).values_list("pk", "trophy")
    if dict(cups) != {row.entrant: row.rank for row in listings.podium(tournament, built)}:
        yield "the trophies are not those of the standings"


def _of_table(tournament: Tournament, table: Table) -> Iterator[str]:
    results = list(table.typed_results.all())
    if [result.revision for result in results] != list(range(1, table.seen_revision + 1)):
        yield f"its results are not revisions 1 to {table.seen_revision}"
    if table.round.closed and not results:
        yield "its round is closed, and it has no result"
    for result in results:
        if not result.void and result.places != _places(tournament, table, result):
            yield f"the places of revision {result.revision} do not follow from its totals"
        if result.revision > 1 and not result.reason:
            yield f"revision {result.revision} has no reason"
    if results and results[-1].sheet and table.pad and table.pad.locked:
        try:
            kept = table.pad.sheet
        except Impossible as fault:
            yield f"hand {(fault.line or 0) + 1} of its score sheet cannot be right"
            return
        if [results[-1].totals, *results[-1].sheet] != [*map(list, (kept.totals, *kept.hands))]:
            yield "its result is not what its score sheet says"


def _places(tournament: Tournament, table: Table, result: TypedResult) -> object:
    people = frozenset(
        seat for chair in table.chairs.all() for seat in tournament.sides[chair.side]
    )
    sheet = Sheet(tournament.options, tuple(result.totals))
    slip = placing.Slip(
        tournament.rules, sheet, people, result.forfeits or [""] * len(result.totals)
    )
    return placing.outcome(slip, put_last=result.put_last)["places"]
