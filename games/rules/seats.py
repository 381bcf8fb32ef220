"""Seats, numbered in order of play. The constants and defaults are for a game of four."""

from typing import TypeVar

T = TypeVar("T")

MOST_SEATS = 4  # of any game: a table has room for no more
SEATS = (0, 1, 2, 3)
BySeat = tuple[int, ...]
Sides = tuple[tuple[int, ...], ...]
ZEROS: BySeat = (0, 0, 0, 0)


def after(seat: int, steps: int = 1, seats: int = len(SEATS)) -> int:
    return (seat + steps) % seats


def partner_of(seat: int) -> int:
    return after(seat, 2)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def deal_out(
    deck: tuple[T, ...], dealer: int, sizes: BySeat
) -> tuple[tuple[tuple[T, ...], ...], tuple[T, ...]]:
    """Each seat's cards and the rest. `sizes` starts with the seat after the dealer."""
    hands: list[tuple[T, ...]] = [()] * len(sizes)
    for steps, size in enumerate(sizes, start=1):
        hands[after(dealer, steps, len(sizes))], deck = deck[:size], deck[size:]
    return tuple(hands), deck
