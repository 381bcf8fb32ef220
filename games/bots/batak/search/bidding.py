"""How the others are taken to bid: like a club player, give or take a trick."""

import math

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.search.compiler import compiled, count
from games.bots.batak.search.table import SUIT
from games.rules.batak.auction import FORCED_BID, HIGHEST_BID

# Scales of logistic noise, in tricks, and the chance of a call that makes no sense at all.
BID_NOISE = 0.35
TRUMP_NOISE = 0.4
NONSENSE = 0.02

# A suit's worth in tricks, by [is trump, which of T J Q K A it holds, length].
Worths = NDArray[np.float64]


@compiled
def strengths(worths: Worths, hand: int) -> tuple[float, float, float, float]:
    """The tricks that a hand expects with each suit as trump."""
    plain = 0.0
    for suit in range(4):
        cards = hand >> (16 * suit) & SUIT
        plain += worths[0, cards >> 8, count(cards)]
    return (
        plain + _gain_as_trump(worths, hand & SUIT),
        plain + _gain_as_trump(worths, hand >> 16 & SUIT),
        plain + _gain_as_trump(worths, hand >> 32 & SUIT),
        plain + _gain_as_trump(worths, hand >> 48),
    )


@compiled
def _gain_as_trump(worths: Worths, cards: int) -> float:
    return worths[1, cards >> 8, count(cards)] - worths[0, cards >> 8, count(cards)]


@compiled
def best_trump(worths: Worths, hand: int) -> tuple[int, float]:
    by_suit, best = strengths(worths, hand), 0
    for suit in range(1, 4):
        if by_suit[suit] > by_suit[best]:
            best = suit
    return best, by_suit[best]


@compiled
def noisy_limit(worths: Worths, hand: int) -> int:
    """The most that this hand's holder will bid today."""
    chance = min(max(np.random.random(), 0.01), 0.99)
    return int(best_trump(worths, hand)[1] + BID_NOISE * math.log(chance / (1 - chance)))


@compiled
def calls_likelihood(worths: Worths, hand: int, bid: int, refused: int, trump: int) -> float:
    """The chance that this hand bids `bid`, passes at `refused` and names `trump`.

    A call not made is 0, and a trump not named is -1.
    """
    by_suit = strengths(worths, hand)
    strength = max(max(by_suit[0], by_suit[1]), max(by_suit[2], by_suit[3]))
    chance = 1 / (1 + math.exp((bid - strength) / BID_NOISE)) if bid else 1.0
    if refused:
        chance -= 1 / (1 + math.exp((refused - strength) / BID_NOISE))
    chance += NONSENSE
    if trump >= 0:
        odds = 0.0
        for suit in range(4):
            odds += math.exp((by_suit[suit] - by_suit[trump]) / TRUMP_NOISE)
        chance *= 1 / odds + NONSENSE / 10
    return chance


@compiled
def finish_auction(
    limits: NDArray[np.int64], last: int, passed: int, declarer: int, bid: int
) -> tuple[int, int]:
    """The declarer and the bid, once the seats after `last` have raised by ones to their limits.

    `passed` has a bit for each seat. Before any bid, `declarer` is the dealer at FORCED_BID.
    """
    seat = last
    while count(passed) < (4 if bid == FORCED_BID else 3) and bid < HIGHEST_BID:
        seat = (seat + 1) & 3
        if passed >> seat & 1:
            continue
        if limits[seat] >= bid + 1:
            declarer, bid = seat, bid + 1
        else:
            passed |= 1 << seat
    return declarer, bid
