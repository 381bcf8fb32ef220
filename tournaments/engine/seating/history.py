"""What earlier rounds mean for the next: who has met, who sat with bots, and in which seats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

Tables = list[list[int]]
# A table by seat. None is a bot.
Chairs = Sequence[int | None]


class History:
    def __init__(self, size: int, tables: Iterable[Chairs] = ()) -> None:
        self.size = size
        self.met: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.bots_met: Counter[int] = Counter()
        self.seats: Counter[tuple[int, int]] = Counter()
        for chairs in tables:
            self.record(chairs)

    def record(self, chairs: Chairs) -> None:
        self.count([[entrant for entrant in chairs if entrant]])
        self.seats.update((entrant, seat) for seat, entrant in enumerate(chairs) if entrant)

    def count(self, tables: Tables, times: int = 1) -> None:
        """Add these meetings, or with `times` -1 take them back."""
        for table in tables:
            for entrant in table:
                self.bots_met[entrant] += (self.size - len(table)) * times
            for entrant, other in permutations(table, 2):
                self.met[entrant][other] += times

    def repeats(self) -> int:
        """The meetings that were not a pair's first."""
        return sum(max(0, times - 1) for met in self.met.values() for times in met.values()) // 2

    def in_seats(self, table: list[int]) -> Chairs:
        """The table with its bots, each entrant in a seat that it has had least."""

        def worn(chairs: Chairs) -> int:
            return sum(self.seats[who, seat] ** 2 for seat, who in enumerate(chairs) if who)

        return min(permutations([*table, *[None] * (self.size - len(table))]), key=worn)


def table_sizes(entrants: int, size: int) -> list[int]:
    """The fewest tables that hold everyone, with the bots spread evenly; the short ones last."""
    tables = -(-entrants // size)
    least, fuller = divmod(entrants, tables)
    return [least + (table < fuller) for table in range(tables)]


def fill_in_order(order: list[int], history: History) -> Tables:
    """Neighbours in `order` together. The short tables take those who have met the fewest bots."""
    sizes = table_sizes(len(order), history.size)
    by_turn = sorted(order, key=lambda entrant: -history.bots_met[entrant])
    with_more_bots = set(by_turn[sizes[0] * sizes.count(sizes[0]) :])
    queue = iter(sorted(order, key=lambda entrant: entrant in with_more_bots))
    return [[next(queue) for _chair in range(size)] for size in sizes]
