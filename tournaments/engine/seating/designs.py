"""Schedules in which no pair meets twice, by construction. Search rarely finds the tight ones.

The slots are numbered from 0.
"""

from collections.abc import Callable
from math import factorial, gcd

from tournaments.engine.seating.history import Tables

# For each field of prime power order: its prime, and what x to the field's degree equals.
FIELDS = {4: (2, (1, 1)), 8: (2, (1, 1, 0)), 9: (3, (2, 0)), 16: (2, (1, 1, 0, 0))}


def design(tables: int, size: int) -> list[Tables]:
    """As many rounds as are known for this many tables, perhaps none."""
    return _round_robin(tables * 2) if size == 2 else _transversal(tables, size)


def _round_robin(slots: int) -> list[Tables]:
    """The circle method: the last slot stays, and the others turn around it."""
    ring = slots - 1
    return [
        [[turn, ring], *([(turn + i) % ring, (turn - i) % ring] for i in range(1, slots // 2))]
        for turn in range(ring)
    ]


def _transversal(order: int, size: int) -> list[Tables]:
    """A row of slots a side. A table is a line across the rows, and a round the lines of one slope.

    Two points lie on one line only. Where rows divide into tables, they are one more round.
    """
    if order not in FIELDS and (order < size or gcd(order, factorial(size - 1)) > 1):
        return []
    line = _line_over(order)
    rounds = [
        [[row * order + line(slope, row, start) for row in range(size)] for start in range(order)]
        for slope in range(order)
    ]
    if order % size == 0:
        rounds.append([list(range(at, at + size)) for at in range(0, size * order, size)])
    return rounds


def _line_over(order: int) -> Callable[[int, int, int], int]:
    """slope * x + start, in the field of this order, or modulo it: the rows differ by units."""
    if order not in FIELDS:
        return lambda slope, x, start: (slope * x + start) % order
    prime, overflow = FIELDS[order]

    def digits(number: int) -> list[int]:
        return [number // prime**power % prime for power in range(len(overflow))]

    def line(slope: int, x: int, start: int) -> int:
        total, term = digits(start), digits(slope)
        for digit in digits(x):
            total = [a + digit * b for a, b in zip(total, term, strict=True)]
            term = [a + term[-1] * b for a, b in zip([0, *term[:-1]], overflow, strict=True)]
        return sum(digit % prime * prime**power for power, digit in enumerate(total))

    return line
