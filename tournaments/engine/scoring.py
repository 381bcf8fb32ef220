"""What a round is worth to each side of each table. Plain functions with no database.

A side is one seat, or the seats of a pair.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from msgspec import Struct


class Side(Struct):
    """An entrant or a filler at one table."""

    entrant: int | None = None  # None for a bot or a fill-in
    seed: int = 0
    name: str | None = None
    sat: bool = True
    forfeited: bool = False
    # From the table's official result.
    total: int = 0
    match_place: int = 0
    put_last: bool = False
    hands: Sequence[int] = ()
    # From `score_round`.
    place: int = 0
    points: float = 0
    margin: float = 0
    hands_won: int = 0
    matchpoints: float | None = None
    # From `standings.rank`, at a knockout table.
    through: bool = False
    called_up: bool = False  # to a place that another table left free
    passed_over: bool = False  # someone placed lower went on
    left: str = ""  # the entrant's state, if they withdrew or were removed after reaching it

    @property
    def absent(self) -> bool:
        return self.forfeited or not self.sat


class Sitting(Struct):
    """One table of one round."""

    number: int
    sides: list[Side]
    code: str = ""  # of its match, if one has started
    ended: bool = False
    void: bool = False
    scored: bool = False
    pad: str = ""  # the code of its score pad, with real cards

    @property
    def people(self) -> list[Side]:
        return [side for side in self.sides if side.entrant]

    @property
    def in_order(self) -> list[Side]:
        """By place once there is one, else by seat."""
        return sorted(self.sides, key=lambda side: side.place or len(self.sides) + 1)


class RoundScores(Struct):
    """One round, with its tables."""

    number: int
    tables: list[Sitting]
    knockout: bool = False
    duplicate: bool = False
    closed: bool = False
    byes: list[Side] = []

    @property
    def is_final(self) -> bool:
        return self.knockout and len(self.tables) == 1 and not self.byes

    @property
    def counts_byes(self) -> bool:
        """From its first result: until then, whoever has one may still be given a chair."""
        return any(table.ended for table in self.tables)

    @property
    def everyone(self) -> list[Side]:
        return [side for table in self.tables for side in table.people] + self.byes


def score_round(round_: RoundScores, sign: int) -> None:
    """`sign` is 1 where a high total wins and -1 where a low one does.

    A duplicate round is scored only as a whole: a score would tell the others about the cards.
    """
    if round_.duplicate and not round_.closed:
        return
    played = [table for table in round_.tables if table.ended and not table.void]
    for table in played:
        _score_table(table, sign)
    for side in round_.byes if round_.counts_byes else ():
        side.points = mean_points(len(round_.tables[0].sides))
    if round_.duplicate and played:
        # A void table earns nothing, but stays in the comparison so that the others' scores stand.
        hands = len(played[0].sides[0].hands)
        whole = [table for table in round_.tables if len(table.sides[0].hands) == hands]
        _score_matchpoints(whole, sign)
        for side in (side for table in round_.tables if table.void for side in table.sides):
            side.matchpoints, side.points = None, 0
    if round_.knockout:
        for table in round_.tables:
            if table.ended:
                _place_people(table)


def mean_points(size: int) -> float:
    """Of a table of so many sides: what a bye is worth."""
    return (1 + max(size, 3)) / 2


def _score_table(table: Sitting, sign: int) -> None:
    """A point for sitting down and one for each side beaten, or two where there is one to beat."""
    table.scored = True
    sides = table.sides
    best_by_hand = [
        max(sign * score for score in hand) for hand in zip(*(s.hands for s in sides), strict=True)
    ]
    for side in sides:
        others = [other for other in sides if other is not side]
        ahead = sum(_order(other) < _order(side) for other in others)
        behind = sum(_order(other) > _order(side) for other in others)
        side.place = ahead + 1
        side.hands_won = sum(
            sign * score == best for score, best in zip(side.hands, best_by_hand, strict=True)
        )
        if not side.absent:
            beaten = (len(others) - ahead + behind) / 2
            side.points = 1 + beaten * (2 if len(sides) == 2 else 1)
            margin = sign * (side.total - sum(other.total for other in others) / len(others))
            side.margin = min(margin, 0) if side.put_last else margin


def _order(side: Side) -> tuple[bool, int]:
    return side.absent, side.match_place


def _score_matchpoints(tables: list[Sitting], sign: int) -> None:
    """Each hand: 1 for each holder of the same cards who did worse, and a half for a tie.

    A round is worth its percentage, so that rounds of different sizes weigh the same. A lone
    table has nobody with the same cards, and its sides are compared with each other.
    """
    fields = [list(seat) for seat in zip(*(table.sides for table in tables), strict=True)]
    for field in [tables[0].sides] if len(tables) == 1 else fields:
        hands = zip(*(side.hands for side in field), strict=True)
        by_hand = [sorted(sign * score for score in hand) for hand in hands]
        top = len(by_hand) * (len(field) - 1)
        for side in field:
            earned = sum(
                (bisect_left(scores, sign * own) + bisect_right(scores, sign * own) - 1) / 2
                for own, scores in zip(side.hands, by_hand, strict=True)
            )
            side.matchpoints = 0 if side.absent or side.put_last else earned
            side.points = 100 * side.matchpoints / top


def _place_people(table: Sitting) -> None:
    """At a knockout table the bots have no place, and no place is shared."""
    for side in table.sides:
        side.place = 0
    ranked = sorted(table.people, key=lambda side: (*_order(side), -side.hands_won, side.seed))
    for place, side in enumerate(ranked, 1):
        side.place = place
