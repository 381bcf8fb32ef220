"""Lig: every round planned beforehand, so that everyone meets as many people as possible."""

from copy import deepcopy
from random import Random

from tournaments.engine.seating.designs import design
from tournaments.engine.seating.history import History, Tables, fill_in_order, table_sizes
from tournaments.engine.seating.search import Search

STEPS_A_ROUND = 150
PASSES = 6


def plan(entrants: list[int], rounds: int, history: History, rng: Random) -> list[Tables]:
    """The better of a construction, completed by search, and of search alone."""
    tries = []
    for start in (_constructed(entrants, history.size)[:rounds], []):
        after = deepcopy(history)
        schedule = _completed(start, entrants, rounds, after, rng)
        bots_met = [after.bots_met[entrant] for entrant in entrants]
        faults = max(0, max(bots_met) - min(bots_met) - 1), after.repeats()
        if not any(faults):
            return schedule
        tries.append((faults, schedule))
    return min(tries)[1]


def keep(schedule: list[Tables], entrants: list[int], size: int) -> list[Tables] | None:
    """The schedule for a changed field, or None if it has to be planned again.

    A newcomer takes the places of someone who left, or a bot's; a bot takes those left over.
    """
    planned = [entrant for table in schedule[0] for entrant in table]
    gone, new = sorted(set(planned) - set(entrants)), sorted(set(entrants) - set(planned))
    heirs = dict.fromkeys(gone, 0) | dict(zip(gone, new, strict=False))
    kept = [
        [[heir for who in table if (heir := heirs.get(who, who))] for table in tables]
        for tables in schedule
    ]
    for tables in kept:
        for entrant in new[len(gone) :]:
            min(tables, key=len).append(entrant)
    return kept if all(_is_even(tables, size) for tables in kept) else None


def _is_even(tables: Tables, size: int) -> bool:
    sizes = sorted(map(len, tables), reverse=True)
    return sizes == table_sizes(sum(sizes), size)


def _constructed(entrants: list[int], size: int) -> list[Tables]:
    """The slots beyond the entrants are the bots'."""
    rounds = [
        [[entrants[slot] for slot in table if slot < len(entrants)] for table in tables]
        for tables in design(len(table_sizes(len(entrants), size)), size)
    ]
    return [tables for tables in rounds if _is_even(tables, size)]


def _completed(
    schedule: list[Tables], entrants: list[int], rounds: int, history: History, rng: Random
) -> list[Tables]:
    """With the missing rounds added."""
    for tables in schedule:
        history.count(tables)
    while len(schedule) < rounds:
        tables = fill_in_order(rng.sample(entrants, len(entrants)), history)
        Search(tables, history).untangle(rng, STEPS_A_ROUND)
        history.count(tables)
        schedule.append(tables)
    return improved(schedule, history, rng)


def improved(schedule: list[Tables], history: History, rng: Random) -> list[Tables]:
    """Each round in turn, against all the others. `history` has counted them all."""
    for _pass in range(PASSES):
        for tables in schedule:
            history.count(tables, -1)
            search = Search(tables, history)
            search.share_bots()
            search.untangle(rng, STEPS_A_ROUND)
            history.count(tables)
        if not history.repeats():
            break
    return schedule
