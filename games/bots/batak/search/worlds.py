"""Guesses at the hidden hands. A world is the four hands as dealt, and who is ordinary."""

import math

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.position import Position
from games.bots.batak.search.bidding import Worths, calls_likelihood
from games.bots.batak.search.compiler import compiled, count, entry_point, highest, lowest
from games.bots.batak.search.policy import EVERYONE, Network, hand_features, rate
from games.bots.batak.search.table import Table, begin, distinct, legal_cards, play

# Worlds are dealt, thinned by the calls, then thinned again by the cards played.
DEALT, AFTER_CALLS, AFTER_PLAY = 1200, 400, 120
# Strangers may not play as the network expects: its odds are softened, and any card may come.
SOFTENING, MASTERS_SOFTENING = 1.3, 3.5
STRAY = 0.08
# Where a world has a bit for each ordinary seat.
ORDINARY = 4

Integers = NDArray[np.int64]
Weights = NDArray[np.float64]


@compiled
def start(table: Table, world: Integers, declarer: int, bid: int, trump: int) -> None:
    for seat in range(4):
        table.held[seat] = world[seat]
    begin(table, declarer, bid, trump)


@compiled
def _ways_to_deal(cards: Integers, possible: Integers) -> Weights:
    """At [n, a, b]: how many ways the first n cards can go, a and b to the first two seats."""
    ways = np.zeros((len(cards) + 1, 15, 15))
    # Counts are stored one up, so that the count before zero has no ways.
    ways[0, 1, 1] = 1
    for n in range(len(cards)):
        card = cards[n]
        for a in range(1, 15):
            for b in range(1, 15):
                ways[n + 1, a, b] = (
                    (possible[0] >> card & 1) * ways[n, a - 1, b]
                    + (possible[1] >> card & 1) * ways[n, a, b - 1]
                    + (possible[2] >> card & 1) * ways[n, a, b]
                )
    return ways


@compiled
def deal_worlds(table: Table, position: Position, size: int) -> Integers:
    """Drawn evenly from all the deals in which every card played so far was legal."""
    seat = position.seat
    shown, possible = np.zeros(4, np.int64), np.zeros(3, np.int64)
    start(table, shown, position.declarer, position.bid, max(position.trump, 0))
    for number in range(position.played):
        shown[table.turn] |= 1 << position.cards[number]
        play(table, position.cards[number])
    for step in range(3):
        possible[step] = table.possible[(seat + step + 1) & 3]
    unseen = rest = table.live & ~position.hand
    cards = np.zeros(count(unseen), np.int64)
    for n in range(len(cards)):
        cards[n] = lowest(rest)
        rest &= rest - 1
    ways = _ways_to_deal(cards, possible)
    worlds = np.zeros((size, ORDINARY + 1), np.int64)
    for index in range(size):
        a, b = 14 - count(shown[(seat + 1) & 3]), 14 - count(shown[(seat + 2) & 3])
        first = second = 0
        for n in range(len(cards) - 1, -1, -1):
            card, drawn = cards[n], np.random.random() * ways[n + 1, a, b]
            for_first = (possible[0] >> card & 1) * ways[n, a - 1, b]
            for_second = (possible[1] >> card & 1) * ways[n, a, b - 1]
            to_first = int(drawn < for_first)
            to_second = int(drawn < for_first + for_second) - to_first
            first |= to_first << card
            second |= to_second << card
            a, b = a - to_first, b - to_second
        hands = (position.hand, first, second, unseen ^ first ^ second)
        for step in range(4):
            worlds[index, (seat + step) & 3] = hands[step] | shown[(seat + step) & 3]
        for step in range(1, 4):
            other = (seat + step) & 3
            worlds[index, ORDINARY] |= int(np.random.random() < position.ordinary[other]) << other
    return worlds


@compiled
def _calls_likelihood(club: Worths, master: Worths, position: Position, world: Integers) -> float:
    chance = 1.0
    for seat in range(4):
        bid, refused = position.bids[seat], position.refused[seat]
        if seat != position.seat and (bid or refused):
            trump = position.trump if seat == position.declarer else -1
            worths = club if world[ORDINARY] >> seat & 1 else master
            chance *= calls_likelihood(worths, world[seat], bid, refused, trump)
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
    shared, all_odds, chosen_odds = hand_features(table), 0.0, 0.0
    softening = SOFTENING if table.ordinary >> table.turn & 1 else MASTERS_SOFTENING
    while rest:
        odds = math.exp(rate(network, table, shared, lowest(rest)) / softening)
        all_odds += odds
        if lowest(rest) == chosen:
            chosen_odds = odds
        rest &= rest - 1
    return (1 - STRAY) * chosen_odds / all_odds / equals + STRAY / count(legal)


@compiled
def _play_likelihood(network: Network, table: Table, position: Position, world: Integers) -> float:
    chance = 1.0
    start(table, world, position.declarer, position.bid, position.trump)
    table.ordinary = world[ORDINARY]
    for number in range(position.played):
        if table.turn != position.seat:
            chance *= _card_likelihood(network, table, position.cards[number])
        play(table, position.cards[number])
    return chance


@entry_point
def signs_of_mastery(
    network: Network, table: Table, cards: Integers, declarer: int, bid: int, trump: int
) -> Weights:
    """By seat, the log of how much likelier a master was to play its cards of a whole hand."""
    world, signs = np.zeros(4, np.int64), np.zeros(4)
    start(table, world, declarer, bid, trump)
    for card in cards:
        world[table.turn] |= 1 << card
        play(table, card)
    start(table, world, declarer, bid, trump)
    for card in cards:
        for ordinary, sign in ((0, 1), (EVERYONE, -1)):
            table.ordinary = ordinary
            signs[table.turn] += sign * math.log(_card_likelihood(network, table, card))
        play(table, card)
    return signs


@compiled
def thin(worlds: Integers, weights: Weights, size: int) -> tuple[Integers, Weights]:
    """Systematic resampling, in place. A world picked several times is kept once, heavier."""
    stride = 0.0
    for weight in weights:
        stride += weight / size
    kept, owed = 0, np.random.random()
    for index in range(len(worlds)):
        owed += weights[index] / stride
        if owed >= 1:
            for part in range(worlds.shape[1]):
                worlds[kept, part] = worlds[index, part]
            weights[kept] = int(owed)
            owed -= int(owed)
            kept += 1
    return worlds[:kept], weights[:kept]


@entry_point
def sample_worlds(
    network: Network, club: Worths, master: Worths, table: Table, position: Position, seed: int
) -> tuple[Integers, Weights]:
    """One batch of likely worlds, with weights that sum to AFTER_PLAY."""
    np.random.seed(seed)
    worlds, weights = deal_worlds(table, position, DEALT), np.zeros(DEALT)
    for index in range(DEALT):
        weights[index] = _calls_likelihood(club, master, position, worlds[index])
    worlds, weights = thin(worlds, weights, AFTER_CALLS)
    for index in range(len(worlds)):
        weights[index] *= _play_likelihood(network, table, position, worlds[index])
    return thin(worlds, weights, AFTER_PLAY)
