"""A hand is scored against all who held the same cards. Plain functions with no database."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

MOST_LISTED = 50

# How many got each figure.
Spread = list[tuple[float, int]]


class Table(Struct, frozen=True):
    """The best of a day or a week, as (person, figure), and enough to place anybody else."""

    top: list[tuple[int, float]] = []
    spread: Spread = []

    @classmethod
    def of(cls, figures: Mapping[int, float]) -> "Table":
        best_first = sorted(figures.items(), key=lambda each: -each[1])
        return cls(best_first[:MOST_LISTED], list(Counter(figures.values()).items()))

    @property
    def size(self) -> int:
        return sum(count for _figure, count in self.spread)

    def rank_of(self, figure: float) -> int:
        return 1 + sum(count for other, count in self.spread if other > figure)


class Summary(Struct, frozen=True):
    """All that a day's page needs of other people, however many they are."""

    field: list[Spread] = []  # by hand
    day: Table = Table()
    week: Table = Table()


def field_of(tries: Iterable[Sequence[int]], hands: int) -> list[Spread]:
    counts = [Counter[float]() for _hand in range(hands)]
    for scores in tries:
        for count, score in zip(counts, scores, strict=False):
            count[score] += 1
    return [list(count.items()) for count in counts]


def hand_percent(score: int, others: Spread, par: int, *, low_wins: bool, among: bool) -> float:
    """The share of the others, `usta` included, that did worse; a tie counts half.

    `among`: the score is itself one of `others`.
    """
    sign, field = -1 if low_wins else 1, [*others, (par, 1)]
    worse = sum(count for other, count in field if sign * other < sign * score)
    tied = sum(count for other, count in field if other == score) - among
    return 100 * (worse + max(tied, 0) / 2) / max(sum(count for _other, count in field) - among, 1)


def day_percent(by_hand: Iterable[float], hands: int) -> float:
    """A hand that was not played earns nothing."""
    return round(sum(by_hand) / hands, 1)
