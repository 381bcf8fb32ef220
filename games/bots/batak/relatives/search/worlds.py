"""Guesses at the hidden cards. A world is the hands as they were at the first lead, or are now."""

import math

import numpy as np

from games.bots.batak.relatives.position import GOMMELI, HEAP, Position
from games.bots.batak.relatives.search.calls import calls_likelihood
from games.bots.batak.relatives.search.policy import rate_cards
from games.bots.batak.relatives.search.table import Tables, are_rivals, play, start
from games.bots.batak.search.bidding import Worths
from games.bots.batak.search.compiler import compiled, count, entry_point, highest, lowest
from games.bots.batak.search.policy import EVERYONE, Network
from games.bots.batak.search.table import SUIT, Table, distinct, legal_cards
from games.bots.batak.search.worlds import SOFTENING, STRAY, Integers, Weights, thin

# For each world that is kept: how many are dealt, and how many are left by the calls.
DEALT, AFTER_CALLS = 8, 3
# The odds that a declarer buries a card: by its rank, and if it is a trump.
BURIED = np.array([1, 1, 1, 1, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.35, 0.15, 0.01])
BURIED_TRUMP = 0.005
# For each card kept of a suit that was buried from, and for keeping a lower one than was buried.
KEPT, KEPT_LOWER = 0.7, 0.15


@compiled
def deal_worlds(table: Table, position: Position, size: int) -> Integers:
    """Drawn from all the deals in which every card played so far was legal."""
    worlds, seat = np.zeros((size, 4), np.int64), position.seat
    start(table, position, worlds[0], position.declarer, position.bid, max(position.trump, 0))
    for number in range(position.played):
        worlds[0, table.turn] |= 1 << position.cards[number]
        play(table, position.cards[number])
    unseen = table.live
    for at in range(4):
        unseen &= ~position.known[at]
    one, two, three = (seat + 1) & 3, (seat + 2) & 3, (seat + 3) & 3
    burying = position.game == GOMMELI and position.playing != 0
    cards, odds, rest = np.zeros((52, 1), np.int64), np.zeros((52, 4, 1)), unseen
    # At [n, a, b]: the ways for n cards to go, a and b of them to the first two places.
    # Counts are stored one up, so that the count before zero has no ways.
    first, second = position.unknown[one] + 1, position.unknown[two] + 1
    ways = np.zeros((count(unseen) + 1, first + 1, second + 1))
    ways[0, 1, 1] = 1
    for n in range(count(unseen)):
        card = cards[n, 0] = lowest(rest)
        rest &= rest - 1
        for at in range(4):
            odds[n, at, 0] = table.possible[at] >> card & 1
        if burying:
            odds[n, HEAP, 0] = BURIED_TRUMP if card >> 4 == table.trump else BURIED[card & 15]
        for a in range(1, first + 1):
            for b in range(1, second + 1):
                ways[n + 1, a, b] = (
                    odds[n, one, 0] * ways[n, a - 1, b]
                    + odds[n, two, 0] * ways[n, a, b - 1]
                    + odds[n, three, 0] * ways[n, a, b]
                )
    # Backwards, because the first world holds the cards played until it is dealt itself.
    for index in range(size - 1, -1, -1):
        a, b, for_one, for_two = first, second, 0, 0
        for n in range(count(unseen) - 1, -1, -1):
            drawn = np.random.random() * ways[n + 1, a, b] - odds[n, one, 0] * ways[n, a - 1, b]
            to_one = int(drawn < 0)
            to_two = int(drawn < odds[n, two, 0] * ways[n, a, b - 1]) & ~to_one
            for_one |= to_one << cards[n, 0]
            for_two |= to_two << cards[n, 0]
            a, b = a - to_one, b - to_two
        hands = (0, for_one, for_two, unseen ^ for_one ^ for_two)
        for step in range(4):
            at = (seat + step) & 3
            worlds[index, at] = hands[step] | position.known[at] | worlds[0, at]
    return worlds


@compiled
def _burial_likelihood(hand: int, buried: int) -> float:
    """Players bury the bottom of their short suits."""
    chance = 1.0
    for suit in range(4):
        kept, gone = hand >> (16 * suit) & SUIT, buried >> (16 * suit) & SUIT
        if gone and kept:
            chance *= KEPT_LOWER if kept & -kept < gone else 1.0
            chance *= math.exp(math.log(KEPT) * count(kept & 0x7FF))
    return chance


@compiled
def _card_likelihood(network: Network, table: Table, card: int) -> float:
    legal = legal_cards(table)
    choices = rest = distinct(table, legal)
    if count(choices) == 1:
        return 1 / count(legal)
    chosen = highest(choices & ((2 << card) - 1))
    next_choice = choices & (-2 << card)
    equals = count(legal & (-1 << chosen) & ((next_choice & -next_choice) - 1))
    rate_cards(network, table, choices)
    odds = 0.0
    while rest:
        odds += math.exp(min((table.ratings[lowest(rest)] - table.ratings[chosen]) / SOFTENING, 40))
        rest &= rest - 1
    return (1 - STRAY) / odds / equals + STRAY / count(legal)


@entry_point
def sample_worlds(
    network: Network, worths: Worths, tables: Tables, position: Position, size: int, seed: int
) -> tuple[Integers, Weights]:
    """One batch of likely worlds, with weights that sum to `size`."""
    np.random.seed(seed)
    table = tables[0]
    worlds, weights = deal_worlds(table, position, DEALT * size), np.zeros(DEALT * size)
    for index in range(len(worlds)):
        chance = 1.0
        for seat in range(position.seats):
            if position.unknown[seat]:
                chance *= calls_likelihood(worths, position, seat, worlds[index, seat])
        if position.playing and position.game == GOMMELI:
            chance *= _burial_likelihood(worlds[index, position.declarer], worlds[index, HEAP])
        weights[index] = chance
    worlds, weights = thin(worlds, weights, AFTER_CALLS * size)
    for index in range(len(worlds)):
        start(table, position, worlds[index], position.declarer, position.bid, position.trump)
        table.ordinary = EVERYONE
        for number in range(position.played):
            # A partner is taken for a master, whose cards the ordinary weights would misread.
            if are_rivals(table, position.seat, table.turn):
                weights[index] *= _card_likelihood(network, table, position.cards[number])
            play(table, position.cards[number])
    return thin(worlds, weights, size)
