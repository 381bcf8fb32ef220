"""Tries each option in each world, to the end of the hand."""

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.relatives.position import KOZ_MACA, Position
from games.bots.batak.relatives.search.calls import come_to_play, draw_limits
from games.bots.batak.relatives.search.policy import play_out
from games.bots.batak.relatives.search.table import Tables, are_rivals, outcome, play, score, taken
from games.bots.batak.search.bidding import Worths
from games.bots.batak.search.compiler import compiled, entry_point
from games.bots.batak.search.playouts import MARGIN, OWN_FAILED, OWN_TRICKS, PROSPECTS
from games.bots.batak.search.policy import WHIMS, Network
from games.bots.batak.search.table import Table
from games.bots.batak.search.worlds import Integers

# What is noted of each play-out, after the four measures imported. Koz Maça has no declarer: there
# the first is that a rival's el almaz fails, and the second that another rival goes down.
MEASURES = 7
DECLARER_SET, OTHER_SET, TOO_MANY = range(4, MEASURES)

ORDINARY_SHARE = 0.85


@compiled
def seat_opponents(table: Table, seat: int) -> None:
    """Draws how each of the seat's opponents will play this hand."""
    table.ordinary = 0
    for other in range(table.seats):
        ordinary = np.random.random() < ORDINARY_SHARE and are_rivals(table, seat, other)
        table.ordinary |= int(ordinary) << other
    table.mood = int(np.random.random() * len(WHIMS))


@entry_point
def try_options(
    network: Network,
    worths: Worths,
    tables: Tables,
    position: Position,
    worlds: Integers,
    options: Integers,
    seed: int,
) -> NDArray[np.float64]:
    """The measures, by option and world. An option is a call, a trump, a burial and a card."""
    np.random.seed(seed)
    seat, limits, table, trial = position.seat, np.zeros(4), tables[0], tables[1]
    measures = np.zeros((len(options), len(worlds), MEASURES))
    for index in range(len(worlds)):
        draw_limits(worths, position, worlds[index], limits)
        for at in range(len(options)):
            if at == 0 or not position.playing:
                call, trump, burial = options[at, 0], options[at, 1], options[at, 2]
                come_to_play(worths, position, table, worlds[index], limits, call, trump, burial)
                for number in range(position.played):
                    play(table, position.cards[number])
            if at == 0:
                seat_opponents(table, seat)
            tables[1] = table
            play_out(network, trial, options[at, 3])
            prospects, margin = outcome(trial, position, seat)
            measures[at, index, PROSPECTS], measures[at, index, MARGIN] = prospects, margin
            measures[at, index, OWN_TRICKS] = taken(trial, seat)
            for other in range(position.seats):
                if score(trial, other) < 0:
                    measures[at, index, _failure(trial, seat, other)] = 1
            too_many = score(trial, seat) < 0 and taken(trial, seat) > trial.needs[seat]
            measures[at, index, TOO_MANY] = too_many
    return measures


@compiled
def _failure(table: Table, seat: int, failed: int) -> int:
    if not are_rivals(table, seat, failed):
        return OWN_FAILED
    bold = table.needs[failed] == (0 if table.game == KOZ_MACA else table.bid)
    return DECLARER_SET if bold else OTHER_SET
