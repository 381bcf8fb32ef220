"""Tries each option in each world, to the end of the hand."""

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.position import Position
from games.bots.batak.search.bidding import (
    Worths,
    best_trump,
    finish_auction,
    noisy_limit,
    strengths,
)
from games.bots.batak.search.compiler import compiled, entry_point
from games.bots.batak.search.policy import Network, play_out, seat_players
from games.bots.batak.search.scoring import margin, prospects, score
from games.bots.batak.search.table import Table, play
from games.bots.batak.search.worlds import ORDINARY, Integers, start

# An option is a row: the call (a bid, PASS or NONE), the seat's own trump, and the card or NONE.
NONE, PASS = -1, 0
# What is noted of each play-out.
MEASURES = 6
PROSPECTS, MARGIN, OWN_TRICKS, OWN_FAILED, DECLARER_SET, OTHER_TRICKLESS = range(MEASURES)


@compiled
def _contract_after(position: Position, limits: Integers, call: int) -> tuple[int, int]:
    passed = 0
    for seat in range(4):
        passed |= int(position.refused[seat] > 0) << seat
    declarer, bid = position.declarer, position.bid
    if call == NONE:
        return declarer, bid
    if call == PASS:
        passed |= 1 << position.seat
    else:
        declarer, bid = position.seat, call
    return finish_auction(limits, position.seat, passed, declarer, bid)


@compiled
def _measure(table: Table, position: Position, measures: NDArray[np.float64]) -> None:
    seat = position.seat
    measures[PROSPECTS] = prospects(table, position)
    measures[MARGIN] = margin(table, seat)
    measures[OWN_TRICKS] = table.won[seat]
    measures[OWN_FAILED] = score(table, seat) < 0
    measures[DECLARER_SET] = score(table, table.declarer) < 0
    for other in range(4):
        if other != seat and table.won[other] == 0:
            measures[OTHER_TRICKLESS] = 1


@entry_point
def try_options(
    network: Network,
    club: Worths,
    master: Worths,
    table: Table,
    position: Position,
    worlds: Integers,
    options: Integers,
    seed: int,
) -> NDArray[np.float64]:
    """The measures, by option and world."""
    np.random.seed(seed)
    seat, limits = position.seat, np.zeros(4, np.int64)
    measures = np.zeros((len(options), len(worlds), MEASURES))
    for index in range(len(worlds)):
        world = worlds[index]
        seat_players(table, world[ORDINARY])
        for other in range(4):
            limits[other] = noisy_limit(
                club if table.ordinary >> other & 1 else master, world[other]
            )
        for option in range(len(options)):
            call, trump, card = options[option, 0], options[option, 1], options[option, 2]
            limits[seat] = int(strengths(master, world[seat])[trump])
            declarer, bid = _contract_after(position, limits, call)
            if declarer != seat and position.trump == NONE:
                worths = club if table.ordinary >> declarer & 1 else master
                trump = best_trump(worths, world[declarer])[0]
            start(table, world, declarer, bid, trump)
            for number in range(position.played + (card != NONE)):
                play(table, position.cards[number] if number < position.played else card)
            play_out(network, table)
            _measure(table, position, measures[option, index])
    return measures
