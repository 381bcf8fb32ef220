"""The club player at Gömmeli: counts on the kitty, and buries to make voids."""

from games.bots.batak.relatives.calling import call
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.taking import card_to_take, is_long_in_trumps
from games.bots.batak.relatives.values import Values
from games.rules.batak_gommeli.game import RULES, GommeliView
from games.rules.moves import Bury, Move, Play

# The declarer's tricks, with an average kitty still to come.
VALUES = Values(
    plain={"A": 0.9, "K": 0.75, "Q": 0.5, "J": 0.35},
    trump={"A": 1.0, "K": 0.75, "Q": 0.6, "J": 0.5, "T": 0.25},
    by_length={0: 1.1, 1: 0.7, 2: 0.35, 3: 0.05},
    a_trump=0.9,
    base=0.0,
    margin=0.3,
)


def choose(view: GommeliView) -> Move:
    seat = view.seat
    assert seat is not None
    if view.phase == "play":
        table = Reading(view, buried=view.buried)
        return Play(seat, card_to_take(view.playable, table, is_long_in_trumps(table)))
    if view.trump:
        return Bury(seat, VALUES.burials(view.hand, view.trump)[0])
    return call(RULES, VALUES, view)
