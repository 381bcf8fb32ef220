"""Four seats, numbered in order of play."""

from typing import TypeVar

T = TypeVar("T")

SEATS = (0, 1, 2, 3)
BySeat = tuple[int, ...]
ZEROS: BySeat = (0, 0, 0, 0)


def after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % 4


def partner_of(seat: int) -> int:
    return after(seat, 2)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def deal_out(
    deck: tuple[T, ...], dealer: int, sizes: BySeat
) -> tuple[tuple[tuple[T, ...], ...], tuple[T, ...]]:
    """Each seat's cards and the rest. `sizes` starts with the seat after the dealer."""
    hands: list[tuple[T, ...]] = [()] * 4
    for steps, size in enumerate(sizes, start=1):
        hands[after(dealer, steps)], deck = deck[:size], deck[size:]
    return tuple(hands), deck
