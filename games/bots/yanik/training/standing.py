"""What a hand's scores do to a seat's prospects in the match.

The hands still to come are drawn from a pool of played ones, whose seats stood about as near
the limit. That is how the network learns what a burn costs, and when it costs nothing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from games.bots.yanik.usta.bits import compiled
from games.bots.yanik.usta.records import Array
from games.rules.yanik.values import LIMIT

# Of totals. Hands with partners come after those without, in as many kinds again.
KINDS = 3**4
_NEAR, _VERY_NEAR = 65, 87
FUTURES = 100
FOR_PLACE = (1.0, 0.1, 0.03, 0.0)
# The points that a whole win is worth, by the hands that follow; these even out the rewards.
WIN_IN_POINTS = (70.0, 110.0, 150.0, 190.0, 220.0)
# A little for their own sake, so that it throws nothing away once the match is decided.
A_BURN = 0.7
A_POINT = (0.02, 0.03, 0.05, 0.08, 0.12)

Totals = tuple[int, int, int, int]


class Pool(NamedTuple):
    """Scores sorted by the kind of totals they were played from; `starts` bounds each kind."""

    scores: Array
    starts: Array


def pool_of(setups: Array, scores: Array) -> Pool:
    nearness = (setups["totals"] > _NEAR).astype(int) + (setups["totals"] > _VERY_NEAR)
    kinds = KINDS * setups["partners"] + nearness @ (27, 9, 3, 1)
    order = np.argsort(kinds, kind="stable")
    return Pool(scores[order], np.searchsorted(kinds[order], np.arange(2 * KINDS + 1)))


@njit
def rewards(setups: Array, scores: Array, episodes: Array, pool: Pool) -> Array:
    """For each episode, how far its hand moved the seat's prospects, in points."""
    gains = np.zeros(len(episodes), np.float32)
    for index, episode in enumerate(episodes):
        setup, seat, paid = setups[episode // 4], episode % 4, scores[episode // 4]
        before = setup.totals[0], setup.totals[1], setup.totals[2], setup.totals[3]
        later, moved, first = setup.later_hands, 0.0, KINDS * setup.partners
        for _ in range(FUTURES):
            # Both futures share their luck, so that only this hand tells them apart.
            played, usual = (
                _add(before, paid),
                _add(before, _pick(pool, first, before, np.random.random())),
            )
            played_from = usual_from = before
            for _ in range(later):
                luck = np.random.random()
                played_from, usual_from = carry_on(played_from, played), carry_on(usual_from, usual)
                played = _add(played_from, _pick(pool, first, played_from, luck))
                usual = _add(usual_from, _pick(pool, first, usual_from, luck))
            moved += _prize(played, seat, setup.partners) - _prize(usual, seat, setup.partners)
        burned = before[seat] + paid[seat] > LIMIT
        points = A_POINT[later] * (20 - min(paid[seat], LIMIT)) - A_BURN * burned
        gains[index] = WIN_IN_POINTS[later] * moved / FUTURES + points
    return gains


@compiled
def carry_on(carried: Totals, reached: Totals) -> Totals:
    """The totals after the burns (Y15)."""
    restart = -1
    for total in reached:
        if total <= LIMIT:
            restart = max(restart, total)
    if restart < 0:
        restart = max(carried)
        return restart, restart, restart, restart
    a, b, c, d = reached
    return min(a, restart), min(b, restart), min(c, restart), min(d, restart)


@compiled
def _kind(totals: Totals) -> int:
    kind = 0
    for total in totals:
        kind = 3 * kind + int(total > _NEAR) + int(total > _VERY_NEAR)
    return kind


@compiled
def _pick(pool: Pool, first: int, totals: Totals, luck: float) -> Totals:
    kind = first + _kind(totals)
    start, end = pool.starts[kind], pool.starts[kind + 1]
    if end - start < 20:
        start, end = pool.starts[first], pool.starts[first + KINDS]
    row, scores = start + int(luck * (end - start)), pool.scores
    return scores[row, 0], scores[row, 1], scores[row, 2], scores[row, 3]


@compiled
def _add(totals: Totals, scores: Totals | Array) -> Totals:
    return (
        totals[0] + scores[0],
        totals[1] + scores[1],
        totals[2] + scores[2],
        totals[3] + scores[3],
    )


@compiled
def _prize(totals: Totals, seat: int, partners: int) -> float:
    if partners:
        lead = sum(totals) - 2 * (totals[seat] + totals[(seat + 2) % 4])
        return 0.5 + 0.5 * np.sign(lead)
    ahead = tied = 0
    for total in totals:
        ahead += total < totals[seat]
        tied += total == totals[seat]
    return (FOR_PLACE[ahead] + FOR_PLACE[ahead + tied - 1]) / 2
