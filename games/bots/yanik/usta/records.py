"""The records that the compiled code works on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Record = Any
Array = NDArray[Any]

CLOSED, SERIES, PAIRS = 0, 1, 2
RUN, SET, PAIR = 0, 1, 2
MELD, LAY_LOW, LAY_HIGH, SWAP = 0, 1, 2, 3

MOST_LATER_HANDS = 4
MOST_MELDS = 21
MOST_LAYS = 2048
MOST_TRIPLES = 128
MOST_PACKINGS = 512
MOST_CHOICES = 1500
FEATURES = 171
WIDE, NARROW = 192, 64


def _record(numbers: str, lists: str = "", length: int = 0) -> np.dtype[Any]:
    fields: list[Any] = [(name, np.int64) for name in numbers.split()]
    fields += [(name, np.int64, (length,)) for name in lists.split()]
    return np.dtype(fields, align=True)


# A hand and the table at one point of a turn.
#   opened, opening  how the seat has opened, and how it has begun to while that is not yet valid
#   limited          it opened in this turn, so the limit binds its discard
#   parent, step, target, card   the lay that this one came from, and by which move
#   up, down, side   the cards that go on runs' high ends, on their low ends and on sets
#   swaps            the cards that take a joker
#   kind, cards, wild   each meld. A run has its whole span, and its jokers' places as a mask;
#                       a set or a pair has its natural cards, and the number of its jokers.
LAY = _record(
    "one two jokers opened opening limited parent step target card up down side swaps melds",
    "kind cards wild",
    MOST_MELDS,
)

# All else that a seat knows. Lists start with the seat itself and follow the order of play.
#   live_*   the cards whose place it does not know
#   taken    the card that it took in this turn
#   passed   the cards that the next seat could have taken and did not
#   hands_seen, caught   the earlier hands, and in how many a seat had opened and did not finish
#   wanted, unwanted     the cards near those that the others took, and like those that they threw
SCENE = _record(
    "live_one live_two live_jokers stock later_hands partners with_fouls taken passed"
    " hands_seen wanted unwanted",
    "totals counts opened fouls takes seen seen_jokers thrown caught",
    4,
)

# A meld of three: as in LAY, with the natural cards and the number of jokers that it uses.
TRIPLE = _record("kind cards wild naturals jokers")

# Some melds of three taken out of a hand: what is left, and what would go on those melds.
PACKING = _record("one two jokers melds up down side next")

# A way to end the turn: an index into the lays, a discard, what it is worth in points, and
# that worth with the bonuses and bans that decide between choices.
CHOICE = np.dtype([("lay", "i8"), ("card", "i8"), ("worth", "f8"), ("rank", "f8")], align=True)


# Three layers. The last row of the first two is the bias, and `bias` is that of the third.
Network = Any
NETWORK = np.dtype(
    [
        ("first", np.float32, (FEATURES + 1, WIDE)),
        ("second", np.float32, (WIDE + 1, NARROW)),
        ("third", np.float32, (NARROW,)),
        ("bias", np.float32, (16,)),  # only the first; the rest fills the cache line
    ]
)


class Desk(NamedTuple):
    """Scratch space for one thread."""

    lays: Array
    keys: Array
    slots: Array
    triples: Array
    packings: Array
    choices: Array
    features: Array
    rows: Array
    of_scene: Array
    wide: Array
    narrow: Array


def new_desk() -> Desk:
    return Desk(
        lays=np.empty(MOST_LAYS, LAY),
        keys=np.empty(MOST_LAYS, np.int64),
        slots=np.empty(2 * MOST_LAYS, np.int16),
        triples=np.empty(MOST_TRIPLES, TRIPLE),
        packings=np.empty(MOST_PACKINGS, PACKING),
        choices=np.empty(MOST_CHOICES, CHOICE),
        features=np.zeros(FEATURES, np.float32),
        rows=np.empty(max(FEATURES, WIDE) + 1, np.int64),
        of_scene=np.empty(WIDE, np.float32),
        wide=np.empty(WIDE, np.float32),
        narrow=np.empty(NARROW, np.float32),
    )
