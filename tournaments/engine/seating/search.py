"""Improving one round by swapping entrants between its tables.

What counts, in this order: bots are met in turn, nobody meets again, and standings are near.
"""

from collections.abc import Iterator, Mapping
from random import Random

from tournaments.engine.seating.history import History, Tables

REPEAT_COST = 10**9
BOT_TURN_COST = 10**15
# How many tables away, on each side, a partner for a swap is looked for.
UNTANGLE_REACH = 12
SETTLE_REACH = 3
MOST_SETTLE_PASSES = 6
# The first temperature of the annealing, as a part of a repeat's price.
HEAT = 0.25


class Search:
    """Changes `tables` in place. Without `standing`, all entrants are equally near."""

    def __init__(
        self, tables: Tables, history: History, standing: Mapping[int, int] | None = None
    ) -> None:
        self.tables, self.history = tables, history
        self.table_of = {who: index for index, table in enumerate(tables) for who in table}
        self.standing = standing or dict.fromkeys(self.table_of, 0)

    def untangle(self, rng: Random, steps: int) -> None:
        """Tabu search for a round with no repeated pair. It keeps the best round that it saw."""
        tangled = {who for who in self.table_of if self._meets_again(who)}
        best, above_best = self._copy(), 0
        rests_until: dict[int, int] = {}
        for step in range(steps):
            if not tangled:
                break
            who = rng.choice(sorted(tangled))
            swaps = [
                (self._change(who, other), rng.random(), other)
                for other in self._within(UNTANGLE_REACH, who)
                if rests_until.get(other, 0) <= step
            ]
            if not swaps or min(swaps)[0] > BOT_TURN_COST // 2:
                continue
            change, _lot, other = min(swaps)
            self._swap(who, other)
            rests_until[who] = rests_until[other] = step + rng.randint(2, 6)
            moved = self.tables[self.table_of[who]] + self.tables[self.table_of[other]]
            tangled = tangled.difference(moved).union(filter(self._meets_again, moved))
            above_best += change
            if above_best <= 0:
                best, above_best = self._copy(), 0
        self._restore(best)

    def draw_together(self, rng: Random, steps: int) -> None:
        """Annealing for nearer standings. It keeps the best round that it saw.

        In a small field almost every swap causes a repeat, so on the way a repeat only has a price.
        """
        entrants = sorted(self.table_of)
        best, above_best = self._copy(), 0
        price = len(entrants) ** 2
        for step in range(steps):
            who, other = rng.choices(entrants, k=2)
            if self.table_of[who] == self.table_of[other]:
                continue
            change = self._change(who, other)
            repeats = round(change / REPEAT_COST)
            priced = change + repeats * (price - REPEAT_COST)
            if priced < rng.expovariate(1) * price * HEAT * (1 - step / steps):
                self._swap(who, other)
                above_best += change
                if above_best < 0:
                    best, above_best = self._copy(), 0
        self._restore(best)

    def share_bots(self) -> None:
        short = (table for table in self.tables if len(table) < self.history.size)
        self.settle({who for table in short for who in table})

    def settle(self, unsettled: set[int]) -> None:
        """Make the nearby swaps that are improvements, beginning with these entrants."""
        for _pass in range(MOST_SETTLE_PASSES):
            looking, unsettled = sorted(unsettled), set()
            for who in looking:
                for other in self._within(SETTLE_REACH, who):
                    if self._change(who, other) < 0:
                        self._swap(who, other)
                        unsettled.update(self.tables[self.table_of[who]])
                        unsettled.update(self.tables[self.table_of[other]])
                        break

    def _copy(self) -> Tables:
        return [list(table) for table in self.tables]

    def _restore(self, tables: Tables) -> None:
        self.tables[:] = tables
        self.table_of = {who: index for index, table in enumerate(tables) for who in table}

    def _meets_again(self, who: int) -> bool:
        met = self.history.met[who]
        return any(met.get(other) for other in self.tables[self.table_of[who]])

    def _within(self, reach: int, who: int) -> Iterator[int]:
        own = self.table_of[who]
        if len(self.tables[own]) < self.history.size:
            reach = len(self.tables)
        for index in range(max(0, own - reach), min(len(self.tables), own + reach + 1)):
            if index != own:
                yield from self.tables[index]

    def _change(self, one: int, other: int) -> int:
        here, there = self.tables[self.table_of[one]], self.tables[self.table_of[other]]
        after = self._cost(one, there, other) + self._cost(other, here, one)
        return after - self._cost(one, here, one) - self._cost(other, there, other)

    def _cost(self, who: int, table: list[int], instead_of: int) -> int:
        history, standing = self.history, self.standing
        met, own = history.met[who], standing[who]
        cost = BOT_TURN_COST * history.bots_met.get(who, 0) * (history.size - len(table))
        for other in table:
            if other != instead_of:
                cost += REPEAT_COST * met.get(other, 0) + (own - standing[other]) ** 2
        return cost

    def _swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        self.tables[here][self.tables[here].index(one)] = other
        self.tables[there][self.tables[there].index(other)] = one
        self.table_of[one], self.table_of[other] = there, here
