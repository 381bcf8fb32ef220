"""A season's points and its order. Plain functions with no database."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

PODIUM_BONUS = {1: 3, 2: 2, 3: 1}


class Score(Struct):
    """One member's night."""

    place: int
    points: int
    # False if it is not among their best nights.
    counts: bool = True


class Line(Struct):
    member: int
    name: str
    # By night. None where they did not play.
    scores: list[Score | None]
    # From `rank`.
    total: int = 0
    rank: int = 0

    @property
    def played(self) -> list[Score]:
        return [score for score in self.scores if score]


def points_for(place: int, players_behind: int) -> int:
    """Players and not entrants, so that a night in pairs is worth as much as any other."""
    return 1 + players_behind + PODIUM_BONUS.get(place, 0)


def rank(lines: Sequence[Line], best: int | None) -> list[Line]:
    """Fill in `lines` and return them in order. Those whom no rule parts share a rank."""
    for line in lines:
        by_points = sorted(line.played, key=lambda score: -score.points)
        for score in by_points[best:] if best else ():
            score.counts = False
        line.total = sum(score.points for score in by_points[:best])
    keyed = sorted(((_order(line), line) for line in lines), key=lambda pair: pair[0])
    for at, (key, line) in enumerate(keyed):
        line.rank = keyed[at - 1][1].rank if at and key == keyed[at - 1][0] else at + 1
    return [line for _key, line in keyed]


def _order(line: Line) -> tuple[Any, ...]:
    """Points; more first places, more seconds and so on; the latest night that parts them."""
    absent = float("inf")
    places = [score.place if score else absent for score in line.scores]
    return -line.total, sorted(places), places[::-1]
