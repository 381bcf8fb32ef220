"""The standings, computed from the rounds' results. Plain functions with no database."""

from collections.abc import Sequence

from msgspec import Struct

from tournaments.engine.scoring import RoundScores, Side, Sitting
from tournaments.engine.seating import knockout

WITHDRAWN = "withdrawn"


class Row(Struct):
    """One entrant's line in the standings."""

    entrant: int
    lot: int
    name: str = ""
    people: Sequence[object] = ()
    named: Sequence[object] = ()
    state: str = ""
    active: bool = True  # may be seated in the next round
    disqualified: bool = False
    # From `rank`.
    rank: int = 0
    points: float = 0
    opponents: float = 0
    firsts: int = 0
    margin: float = 0
    played: int = 0
    byes: int = 0
    waiting_for_result: bool = False
    by_round: dict[int, float] = {}  # the points of each round that has counted
    # The last knockout round that the entrant reached, and how it went there.
    reached: int = 0
    last_side: Side | None = None
    completed: int = 0  # matches played and not forfeited
    keeps_rank: bool = False

    @property
    def table_place(self) -> int:
        return self.last_side.place if self.last_side else 0

    @property
    def through(self) -> bool:
        return bool(self.last_side and self.last_side.through)

    @property
    def took_part(self) -> bool:
        return bool(self.played or self.byes)

    @property
    def dropped_out(self) -> bool:
        """Withdrew, gave up a knockout match, or forfeited every match so far."""
        gave_up = bool(self.last_side and self.last_side.absent)
        only_byes = self.byes and not self.played
        nothing_stands = not (self.completed or only_byes or self.waiting_for_result)
        return not self.keeps_rank and (self.state == WITHDRAWN or gave_up or nothing_stands)

    @property
    def may_have_cup(self) -> bool:
        return self.took_part and not (self.disqualified or self.dropped_out)


def rank(rows: Sequence[Row], rounds: Sequence[RoundScores], *, swiss: bool) -> list[Row]:
    """Fill in fresh `rows` from scored rounds, and return them in order."""
    by_id = {row.entrant: row for row in rows}
    # A top cut decides the order of those in it, and leaves the points as they were.
    counted = [round_ for round_ in rounds if not round_.knockout] or rounds
    for round_ in rounds:
        for table in round_.tables:
            for side in table.people:
                _add(by_id[side.entrant or 0], side, table, round_, round_.number <= len(counted))
        for side in round_.byes:
            _add_bye(by_id[side.entrant or 0], side, round_, round_.number <= len(counted))
    _mark_through(rounds, by_id)
    if swiss:
        _add_opponents(counted, by_id)
    for row in rows:
        row.points, row.margin = round(row.points, 2), round(row.margin, 2)
        if row.last_side and (row.disqualified or row.state == WITHDRAWN):
            row.last_side.left = row.state
    ranked = sorted(rows, key=_order)
    for position, row in enumerate(ranked, 1):
        row.rank = position
    return ranked


def _order(row: Row) -> tuple[float, ...]:
    never_sat = not (row.took_part or row.waiting_for_result)
    out = bool(row.table_place) and not row.through
    progress = -row.reached, out, not row.through, row.table_place
    tie_breaks = -row.opponents, -row.firsts, -row.margin, row.lot
    return row.disqualified, never_sat, row.dropped_out, *progress, -row.points, *tie_breaks


def _add(row: Row, side: Side, table: Sitting, round_: RoundScores, counts: bool) -> None:
    row.played += table.ended and side.sat
    row.completed += table.ended and not side.absent
    row.waiting_for_result |= not table.ended
    if round_.knockout:
        row.reached, row.last_side = round_.number, side
    if counts and table.scored and not side.absent:
        row.points += side.points
        row.by_round[round_.number] = side.points
        row.margin += side.margin
        row.firsts += side.place == 1


def _add_bye(row: Row, side: Side, round_: RoundScores, counts: bool) -> None:
    row.byes += round_.counts_byes
    row.waiting_for_result |= not round_.counts_byes
    row.points += side.points * counts
    if counts and round_.counts_byes:
        row.by_round[round_.number] = side.points
    if round_.knockout:
        row.reached, row.last_side = round_.number, side


def _mark_through(rounds: Sequence[RoundScores], by_id: dict[int, Row]) -> None:
    """Once the next round is drawn, those in it are through, whatever a result says later."""
    for round_, following in zip(rounds, [*rounds[1:], None], strict=False):
        if not round_.knockout or round_.is_final:
            continue
        if following:
            drawn = {side.entrant for side in following.everyone}
        else:
            drawn = {side.entrant for side in _going_on(round_, by_id)}
        for side in round_.byes:
            side.through = side.entrant in drawn
        for table in round_.tables:
            going_on = [side for side in table.in_order if side.entrant and side.entrant in drawn]
            for number, side in enumerate(going_on):
                side.through, side.called_up = True, number >= _places_at(table)
            for side in table.people if going_on else ():
                side.passed_over = not side.through and side.place < going_on[-1].place


def _going_on(round_: RoundScores, by_id: dict[int, Row]) -> list[Side]:
    """Places go to those who played and are still in: at their own table first, then at any."""
    going_on = [side for side in round_.byes if by_id[side.entrant or 0].active]
    next_best: list[Side] = []
    for table in (table for table in round_.tables if table.ended):
        able = [s for s in table.in_order if s.entrant and by_id[s.entrant].active and not s.absent]
        going_on += able[: _places_at(table)]
        next_best += able[_places_at(table) :]
    if all(table.ended for table in round_.tables):
        size = len(round_.tables[0].sides)
        field = knockout.next_field(sum(map(_places_at, round_.tables)) + len(round_.byes), size)
        # Byes are given where no fill-in is wanted, so the final must not need one.
        free = max(field, size if round_.byes else 0) - len(going_on)
        # Where seconds are meant to go on, their play decides between them, and not their lot.
        by_play = knockout.takes_best_seconds(size)
        next_best.sort(key=lambda side: (side.place, -side.margin if by_play else 0, side.seed))
        going_on += next_best[:free]
    return going_on


def _places_at(table: Sitting) -> int:
    return min(knockout.places_at_table(len(table.sides)), len(table.people))


def _add_opponents(rounds: Sequence[RoundScores], by_id: dict[int, Row]) -> None:
    """The mean, not the sum, of the opponents' points: a bot at the table costs nothing."""
    met: dict[int, list[float]] = {entrant: [] for entrant in by_id}
    for table in (table for round_ in rounds for table in round_.tables if table.scored):
        present = [side.entrant for side in table.sides if side.entrant and not side.absent]
        for entrant in present:
            met[entrant] += (by_id[other].points for other in present if other != entrant)
    for entrant, points in met.items():
        by_id[entrant].opponents = round(sum(points) / len(points), 2) if points else 0
