"""Sets of cards as 64-bit masks: 16 bits a suit, the two in the lowest.

A hand is two masks and a count: `one` has the cards held at least once, `two` those held twice,
and jokers are counted apart. A single card is a mask of one bit, or `WILD`.
"""

from numba.extending import register_jitable

from games.bots.compiler import F

TWOS = 0x0001_0001_0001_0001
SUIT = 0x1FFF
ALL = SUIT * TWOS
WILD = 1 << 62
JOKER_VALUE = 20
# The cards whose value has a 1, a 2, a 4 and an 8 in binary.
_ONES, _TWOS, _FOURS, _EIGHTS = (
    TWOS * sum(1 << rank for rank in range(13) if min(rank + 2, 10) & bit) for bit in (1, 2, 4, 8)
)


def compiled(function: F) -> F:
    """Compiled into the entry points that call it; plain Python to any other caller."""
    # None of these allocates, and counting references to their arrays would double their time.
    options = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
    return register_jitable(no_cfunc_wrapper=True, **options)(function)


@compiled
def count(mask: int) -> int:
    # The compiler knows this idiom, and makes one instruction of it.
    mask -= (mask >> 1) & 0x5555_5555_5555_5555
    mask = (mask & 0x3333_3333_3333_3333) + ((mask >> 2) & 0x3333_3333_3333_3333)
    mask = (mask + (mask >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    return (mask * 0x0101_0101_0101_0101) >> 56 & 0xFF


@compiled
def value(mask: int) -> int:
    low = count(mask & _ONES) + 2 * count(mask & _TWOS)
    return low + 4 * count(mask & _FOURS) + 8 * count(mask & _EIGHTS)


@compiled
def ranks(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & SUIT


@compiled
def dearest(mask: int) -> int:
    """The value of the dearest card, or 0."""
    spread = ranks(mask)
    for shift in (1, 2, 4, 8):
        spread |= spread >> shift
    return min(count(spread) + 1, 10) if mask else 0


@compiled
def less(one: int, two: int, cards: int) -> tuple[int, int]:
    """The hand without one copy of each of `cards`."""
    return one & ~cards | two & cards, two & ~cards


@compiled
def neighbours(mask: int) -> int:
    """The cards that could share a meld of three with one of these."""
    mask &= ALL
    in_suit = (mask << 1 | mask << 2 | mask >> 1 | mask >> 2) & ALL
    return in_suit | ranks(mask) * TWOS & ~mask


@compiled
def completions(mask: int) -> int:
    """The cards that make a meld with two of these."""
    runs = (mask << 1 & mask << 2) | (mask >> 1 & mask >> 2) | (mask << 1 & mask >> 1)
    a, b, c, d = mask & SUIT, mask >> 16 & SUIT, mask >> 32 & SUIT, mask >> 48
    twice = (a | b) & (c | d) | a & b | c & d
    return runs & ALL | twice * TWOS & ~mask
