"""İsviçre: tables of near standing, with no repeated opponents where that can be done."""

from random import Random

from tournaments.engine.seating.history import History, Tables, fill_in_order
from tournaments.engine.seating.search import Search

UNTANGLE_STEPS = 1500
MOST_ANNEALING_STEPS = 20_000


def seat(order: list[int], history: History, rng: Random) -> Tables:
    """`order` is the standings, best first. The leader's table comes first."""
    standing = {entrant: position for position, entrant in enumerate(order)}
    tables = fill_in_order(order, history)
    search = Search(tables, history, standing)
    search.untangle(rng, UNTANGLE_STEPS)
    search.draw_together(rng, min(20 * len(order) ** 2, MOST_ANNEALING_STEPS))
    search.settle(set(order))
    return sorted(tables, key=lambda table: min(standing[entrant] for entrant in table))
