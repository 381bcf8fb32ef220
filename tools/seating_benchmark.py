"""Take the CPU time of seating a large field, and count the repeated pairs in small ones.

python -m tools.seating_benchmark
"""

import time
from collections.abc import Iterator
from random import Random

from tournaments.engine.seating import knockout, league, swiss
from tournaments.engine.seating.history import History

SIZE = 4
LARGE_FIELDS = (1000, 997)
LARGE_ROUNDS = 9
TARGET_SECONDS = 2
LEAGUES = ((16, 5), (20, 5), (32, 7))
SWISSES = ((32, 5), (64, 7))
SEEDS = 20


def swiss_rounds(entrants: int, rounds: int, history: History, rng: Random) -> Iterator[float]:
    """Seat each round after random results, and yield the seconds that it took."""
    points = dict.fromkeys(range(1, entrants + 1), 0)
    for _round in range(rounds):
        order = sorted(points, key=lambda entrant: -points[entrant])
        began = time.process_time()
        tables = [history.in_seats(table) for table in swiss.seat(order, history, rng)]
        yield time.process_time() - began
        for chairs in tables:
            history.record(chairs)
            for entrant, earned in zip(chairs, rng.sample(range(SIZE), SIZE), strict=True):
                if entrant:
                    points[entrant] += earned


def league_repeats(entrants: int, rounds: int, seed: int) -> int:
    history = History(SIZE)
    for tables in league.plan(list(range(1, entrants + 1)), rounds, History(SIZE), Random(seed)):
        history.count(tables)
    return history.repeats()


def swiss_repeats(entrants: int, rounds: int, seed: int) -> int:
    history = History(SIZE)
    list(swiss_rounds(entrants, rounds, history, Random(seed)))
    return history.repeats()


def time_large_field(entrants: int) -> float:
    """Print each format's time, and return the longest."""
    history = History(SIZE)
    slowest = max(swiss_rounds(entrants, LARGE_ROUNDS, history, Random(1)))
    began = time.process_time()
    repeats = league_repeats(entrants, LARGE_ROUNDS, 1)
    planned = time.process_time()
    for table in knockout.seat(list(range(1, entrants + 1)), history):
        history.in_seats(table)
    ended = time.process_time()
    print(f"{entrants} entrants, {LARGE_ROUNDS} rounds")
    print(f"  Swiss, slowest round  {slowest:.2f} s, {history.repeats()} repeated pairs")
    print(f"  Lig, whole schedule   {planned - began:.2f} s, {repeats} repeated pairs")
    print(f"  knockout, one round   {ended - planned:.2f} s")
    return max(slowest, planned - began, ended - planned)


def main() -> int:
    missed = max(map(time_large_field, LARGE_FIELDS)) >= TARGET_SECONDS
    for name, count, cases in (("Lig", league_repeats, LEAGUES), ("Swiss", swiss_repeats, SWISSES)):
        for entrants, rounds in cases:
            repeats = sum(count(entrants, rounds, seed) for seed in range(SEEDS))
            print(f"{name} of {entrants} over {rounds}: {repeats} repeated pairs in {SEEDS} seeds")
            missed |= repeats > 0
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
