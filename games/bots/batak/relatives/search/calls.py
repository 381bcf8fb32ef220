"""All that comes before the first lead, as a club player does it, give or take a trick."""

import math

import numpy as np

from games.bots.batak.relatives.position import GOMMELI, HEAP, KOZ_MACA, NONE, Position
from games.bots.batak.relatives.search.table import start
from games.bots.batak.search.bidding import NONSENSE, TRUMP_NOISE, Worths, best_trump, strengths
from games.bots.batak.search.compiler import compiled, count
from games.bots.batak.search.table import SUIT, Table
from games.bots.batak.search.worlds import Integers, Weights
from games.rules.batak_gommeli.game import KITTY

PASS = -2
# A seat whose hand covers less than this says el almaz.
NIL_LIMIT = 0.1


@compiled
def worth_of(worths: Worths, position: Position, hand: int) -> float:
    by_suit = strengths(worths, hand)
    best = max(max(by_suit[0], by_suit[1]), max(by_suit[2], by_suit[3]))
    return by_suit[position.trump] if position.game == KOZ_MACA else best


@compiled
def calls_likelihood(worths: Worths, position: Position, seat: int, hand: int) -> float:
    """The chance that this hand makes the seat's calls, and names its trump."""
    worth, shown = worth_of(worths, position, hand), position.worth
    chance = NONSENSE + 1 / (1 + math.exp(min((shown[seat, 0] - worth) / shown[seat, 2], 40.0)))
    chance -= 1 / (1 + math.exp(min((shown[seat, 1] - worth) / shown[seat, 2], 40.0)))
    if seat == position.declarer and position.trump != NONE:
        behind = worth - strengths(worths, hand)[position.trump]
        chance *= math.exp(-2 * behind / TRUMP_NOISE) + NONSENSE / 10
    return chance


@compiled
def draw_limits(worths: Worths, position: Position, world: Integers, limits: Weights) -> None:
    """The most that each seat will bid today."""
    for seat in range(position.seats):
        chance = min(max(np.random.random(), 0.01), 0.99)
        noise = position.worth[seat, 2] * math.log(chance / (1 - chance))
        limits[seat] = worth_of(worths, position, world[seat]) - position.margin + noise


@compiled
def finish_auction(position: Position, limits: Weights, call: int) -> tuple[int, int]:
    """The declarer and the bid, once the seat has called and all have raised by ones."""
    seat, passed, declarer, bid = position.seat, position.passed, position.declarer, position.bid
    bidders = 0
    for other in range(position.seats):
        bidders |= int(position.bids[other] != NONE) << other
    while call != NONE:
        if call == PASS:
            passed |= 1 << seat
        else:
            declarer, bid, bidders = seat, call, bidders | 1 << seat
        if count(passed) == position.seats - (bidders != 0) or bid == position.highest:
            break
        seat = (seat + 1) % position.seats
        while passed >> seat & 1:
            seat = (seat + 1) % position.seats
        limit = limits[seat]
        if bidders >> (seat ^ 2) & 1:
            limit += position.support - position.over_partner * (declarer == seat ^ 2)
        declares_anyway = count(passed) == position.seats - 1
        call = bid + 1 if limit >= bid + 1 and not declares_anyway else PASS
    return declarer, bid


@compiled
def best_burial(worths: Worths, hand: int, trump: int) -> int:
    """Of the ways to bury the bottom of some suits, the one that leaves the most worth."""
    best, best_worth = 0, -1e9
    for first in range(KITTY + 1):
        for second in range(KITTY + 1 - first):
            for third in range(KITTY + 1 - first - second):
                depths, kept, worth = (first, second, third, KITTY - first - second - third), 0, 0.0
                for suit in range(4):
                    cards = hand >> (16 * suit) & SUIT
                    for _ in range(depths[suit]):
                        cards &= cards - 1
                    kept |= cards << (16 * suit)
                    worth += worths[int(suit == trump), cards >> 8, count(cards)] + cards * 1e-6
                if worth > best_worth and count(hand ^ kept) == KITTY:
                    best, best_worth = hand ^ kept, worth
    return best


@compiled
def come_to_play(
    worths: Worths,
    position: Position,
    table: Table,
    world: Integers,
    limits: Weights,
    call: int,
    trump: int,
    burial: int,
) -> None:
    """Sets the table for the first lead, after the seat's call, trump and burial, if it has any."""
    declarer, bid = finish_auction(position, limits, NONE if position.game == KOZ_MACA else call)
    if declarer != position.seat and position.trump == NONE:
        trump = best_trump(worths, world[declarer])[0]
    start(table, position, world, declarer, bid, trump)
    if position.game == GOMMELI and not position.playing:
        hand = world[declarer] | world[HEAP]
        table.buried = burial or best_burial(worths, hand, trump)
        table.held[declarer] = hand ^ table.buried
    for seat in range(position.seats):
        if table.needs[seat] == NONE:
            said = max(int(limits[seat]), int(limits[seat] > NIL_LIMIT))
            table.needs[seat] = call if seat == position.seat else said
