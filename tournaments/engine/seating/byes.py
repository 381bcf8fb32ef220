"""With real cards no bot can fill a chair, so those left over sit a round out, in turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from random import Random

from tournaments.engine.seating import league
from tournaments.engine.seating.history import History, Tables, fill_in_order


def how_many(entrants: int, size: int) -> int:
    """Fewer than a table all play, with fill-ins."""
    return entrants % size if entrants > size else 0


def choose(
    order: Sequence[int], size: int, had: Mapping[int, int], played: Mapping[int, int]
) -> list[int]:
    """Those who have had the fewest, then who have played the most, then the first in `order`.

    So nobody has a second before all have had one, and a latecomer gets to play.
    """
    in_turn = sorted(order, key=lambda who: (had.get(who, 0), -played.get(who, 0)))
    return in_turn[: how_many(len(order), size)]


def is_in_turn(tables: Tables, entrants: Sequence[int], size: int, had: Mapping[int, int]) -> bool:
    """Whether a planned round still suits the field."""
    seated = {who for table in tables for who in table}
    out = set(entrants) - seated
    return (
        seated <= set(entrants)
        and all(len(table) == size for table in tables)
        and len(out) == how_many(len(entrants), size)
        and all(had.get(who, 0) <= min(had.get(one, 0) for one in seated) for who in out)
    )


def plan_league(
    entrants: list[int],
    rounds: int,
    history: History,
    had: Mapping[int, int],
    played: Mapping[int, int],
    rng: Random,
) -> list[Tables]:
    """A Lig's rounds, each without those whose turn it is to sit out."""
    size = history.size
    if not how_many(len(entrants), size):
        return league.plan(entrants, rounds, history, rng)
    if size == 2 and not history.met:
        # The circle method has everyone meet, and whoever it leaves alone has the bye.
        planned = league.plan(entrants, rounds, history, rng)
        return [[table for table in tables if len(table) == size] for tables in planned]
    had, played, after, schedule = Counter(had), Counter(played), deepcopy(history), []
    for _round in range(rounds):
        order = rng.sample(entrants, len(entrants))
        out = choose(order, size, had, played)
        playing = [who for who in order if who not in out]
        schedule.append(fill_in_order(playing, history))
        after.count(schedule[-1])
        had.update(out)
        played.update(playing)
    return league.improved(schedule, after, rng)
