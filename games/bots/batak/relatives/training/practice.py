"""The compiled lessons. Each adds to `gradient` the direction in which the weights should move."""

import math

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.relatives.position import ESLI, KOZ_MACA, NONE, Position
from games.bots.batak.relatives.search import policy
from games.bots.batak.relatives.search.calls import NIL_LIMIT, PASS, come_to_play, draw_limits
from games.bots.batak.relatives.search.playouts import seat_opponents
from games.bots.batak.relatives.search.table import Tables, are_rivals, play, score, start
from games.bots.batak.search.bidding import Worths, best_trump
from games.bots.batak.search.compiler import compiled, count, highest, lowest
from games.bots.batak.search.policy import EVERYONE, Network, kind_of
from games.bots.batak.search.table import Table, distinct, legal_cards
from games.bots.batak.search.worlds import Integers, Weights
from games.bots.batak.training.practice import ENTROPY, nudge


@compiled
def deal_and_call(worths: Worths, position: Position, table: Table) -> None:
    """`position` is of the first seat to call. Its house rules are drawn afresh."""
    world, limits, size = np.zeros(4, np.int64), np.zeros(4), 13 if position.seats == 4 else 16
    for place, card in enumerate(np.random.permutation(52)):
        world[place // size] |= 1 << (card // 13 * 16 + card % 13)
    draw_limits(worths, position, world, limits)
    call, trump = position.bid + 1, best_trump(worths, world[0])[0]
    if position.game == KOZ_MACA:
        call, trump = max(int(limits[0]), int(limits[0] > NIL_LIMIT)), position.trump
        position.over = (3, 3, 3, 3, 2, 0)[np.random.randint(6)]
    elif limits[0] < call:
        call = PASS
    if position.game == ESLI:
        position.defence = 1 + (np.random.random() < 0.2)
    come_to_play(worths, position, table, world, limits, call, trump, 0)


@compiled
def _chances(network: Network, table: Table, cards: int, chances: Weights) -> None:
    """Of each of `cards`, in order."""
    policy.rate_cards(network, table, cards)
    choices, total, first = count(cards), 0.0, table.ratings[lowest(cards)]
    for index in range(choices):
        chances[index] = math.exp(min(table.ratings[lowest(cards)] - first, 60))
        total += chances[index]
        cards &= cards - 1
    for index in range(choices):
        chances[index] /= total


@compiled
def _add_gradient(
    network: Network, gradient: Network, table: Table, cards: int, slopes: Weights
) -> None:
    shared, sight, roles = policy.describe_hand(table)
    for index in range(count(cards)):
        card = lowest(cards)
        features = shared + policy.describe_card(table, sight, card)
        nudge(network, gradient, roles + kind_of(table, card), features, np.float32(slopes[index]))
        cards &= cards - 1


@compiled
def imitate(
    network: Network, gradient: Network, tables: Tables, ends: NDArray[np.void], worlds: Integers
) -> None:
    """Each of `ends` is the position after a played hand, with its world."""
    table, slopes = tables[0], np.zeros(16)
    for at in range(len(ends)):
        end = ends[at]
        start(table, end, worlds[at], end.declarer, end.bid, end.trump)
        table.ordinary = EVERYONE
        for number in range(end.played):
            cards, played = distinct(table, legal_cards(table)), end.cards[number]
            if count(cards) > 1:
                _chances(network, table, cards, slopes)
                chosen = count(cards & ((1 << highest(cards & ((2 << played) - 1))) - 1))
                for index in range(count(cards)):
                    slopes[index] = (index == chosen) - slopes[index]
                _add_gradient(network, gradient, table, cards, slopes)
            play(table, played)


@compiled
def _margin(table: Table, seat: int) -> float:
    others = rivals = 0
    for other in range(table.seats):
        if are_rivals(table, seat, other):
            others, rivals = others + score(table, other), rivals + 1
    return score(table, seat) - others / rivals


@compiled
def _learn_from_choice(network: Network, gradient: Network, tables: Tables, unit: float) -> int:
    """Plays every card out, favours those that scored better, and draws one by its chance."""
    table, trial = tables[0], tables[1]
    cards = rest = distinct(table, legal_cards(table))
    if count(cards) == 1:
        return lowest(cards)
    chances, gains, mean = np.empty(16), np.empty(16), 0.0
    _chances(network, table, cards, chances)
    drawn, owed = NONE, np.random.random()
    for index in range(count(cards)):
        card = lowest(rest)
        tables[1] = table
        policy.play_out(network, trial, card)
        gains[index] = _margin(trial, table.turn) / unit - ENTROPY * table.ratings[card]
        mean += chances[index] * gains[index]
        if owed >= 0:
            drawn = card
        owed -= chances[index]
        rest &= rest - 1
    for index in range(count(cards)):
        gains[index] = chances[index] * (gains[index] - mean)
    _add_gradient(network, gradient, table, cards, gains)
    return drawn


@compiled
def practise(
    network: Network,
    gradient: Network,
    worths: Worths,
    tables: Tables,
    position: Position,
    hands: int,
    sparring: float,
    seed: int,
) -> None:
    """`sparring` is the share of hands played mostly against ordinary players, not itself."""
    np.random.seed(seed)
    table = tables[0]
    for hand in range(hands):
        deal_and_call(worths, position, table)
        seat_opponents(table, hand % position.seats)
        table.ordinary *= np.random.random() < sparring
        while table.held[table.turn]:
            if table.ordinary >> table.turn & 1:
                play(table, policy.best_card(network, table))
            else:
                play(table, _learn_from_choice(network, gradient, tables, position.unit))
