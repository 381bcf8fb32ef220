"""The table of İhaleli Batak's search, with what the relatives add to it, and their scoring."""

import math
import warnings
from typing import Any

import numpy as np
from numba import NumbaExperimentalFeatureWarning
from numpy.typing import NDArray

from games.bots.batak.relatives.position import ESLI, GOMMELI, HEAP, KOZ_MACA, NONE, Position
from games.bots.batak.search import table as ihaleli
from games.bots.batak.search.compiler import compiled
from games.bots.batak.search.scoring import FOR_A_PLACE, FOR_A_POINT, hands_to_come
from games.bots.batak.search.table import Table, begin, put_down
from games.bots.batak.search.worlds import Integers
from games.rules.batak_kozmaca.game import NIL

_FIELDS: Any = ihaleli.TABLE.descr
TABLE = np.dtype(
    [
        *_FIELDS,
        ("needs", np.int64, 4),  # the tricks that each seat, or its side, has to take
        ("game", np.int64),
        ("seats", np.int64),
        ("over", np.int64),
        ("open", np.int64),  # the seat whose hand all see, or NONE
        ("buried", np.int64),  # these stay in `live`, since only the declarer knows of them
        ("ratings", np.float32, 64),  # scratch: what the network last made of each card
    ],
    align=True,
)
Tables = NDArray[np.void]
# Numba remarks that this record extends İhaleli Batak's, and then compiles for each all the same.
warnings.filterwarnings("ignore", r"Record\(", NumbaExperimentalFeatureWarning)


def blank_tables() -> Tables:
    """One to set up, and one to play a copy out on."""
    return np.zeros(2, TABLE)


@compiled
def start(
    table: Table, position: Position, world: Integers, declarer: int, bid: int, trump: int
) -> None:
    """Sets the table for the first lead."""
    begin(table, declarer, bid, trump)
    table.game, table.seats, table.over = position.game, position.seats, position.over
    table.open = declarer ^ 2 if position.game == ESLI else NONE
    table.buried = world[HEAP] if position.game == GOMMELI else 0
    for seat in range(4):
        table.held[seat] = world[seat]
        needs = bid if is_declaring(table, seat) else position.defence
        table.needs[seat] = position.bids[seat] if position.game == KOZ_MACA else needs


@compiled
def seat_after(table: Table, seat: int, steps: int) -> int:
    return seat + steps - table.seats * (seat + steps >= table.seats)


@compiled
def play(table: Table, card: int) -> None:
    put_down(table, card)
    table.place = seat_after(table, table.place, 1)
    table.turn = seat_after(table, table.turn, 1) if table.place else table.winner
    table.won[table.winner] += table.place == 0


@compiled
def is_declaring(table: Table, seat: int) -> bool:
    return (seat == table.declarer) | (seat == table.open)


@compiled
def are_rivals(table: Table, seat: int, other: int) -> bool:
    return (seat != other) & ((table.game != ESLI) | (seat != other ^ 2))


@compiled
def taken(table: Table, seat: int) -> int:
    return table.won[seat] + table.won[seat ^ 2] * (table.game == ESLI)


@compiled
def score(table: Table, seat: int) -> int:
    """B8, E3 and K2."""
    tricks, needs = taken(table, seat), table.needs[seat]
    if table.game != KOZ_MACA:
        return tricks if tricks >= needs else -table.bid
    if needs == 0:
        return -NIL if tricks else NIL
    further = tricks - needs
    return -10 * needs if further < 0 or 0 < table.over <= further else 10 * needs + further


@compiled
def outcome(table: Table, position: Position, seat: int) -> tuple[float, float]:
    """Mostly the seat's chance of winning the match, and its score less the mean of its rivals'."""
    own = score(table, seat)
    top, others = position.totals[seat] + own, 0
    # Both seats of a side write the same score, so the next seat stands for the other side.
    rivals = 1 if table.game == ESLI else table.seats - 1
    for step in range(rivals):
        other = seat_after(table, seat, step + 1)
        others += score(table, other)
        top = max(top, position.totals[other] + score(table, other))
    hands = hands_to_come(position, top, position.pace)
    ahead = position.totals[seat] + own + position.edge * hands
    spread = max(position.drift * math.sqrt(hands), 0.1)
    all_odds, beaten, margin = 1.0, 0.0, own - others / rivals
    for step in range(rivals):
        other = seat_after(table, seat, step + 1)
        behind = position.totals[other] + score(table, other) - ahead
        odds = math.exp(min(max(behind / spread, -40.0), 40.0))
        all_odds += odds
        beaten += 1 / (1 + odds)
    return 1 / all_odds + FOR_A_PLACE * beaten + FOR_A_POINT * margin / position.unit, margin
