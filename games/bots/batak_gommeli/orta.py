"""The club player at Gömmeli: counts on the kitty, and buries to make voids."""

from games.bots.batak.counting import naming
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.taking import card_to_take, is_long_in_trumps
from games.bots.batak.relatives.values import Values
from games.rules.batak_gommeli.game import RULES, GommeliView
from games.rules.moves import Bid, Bury, Move, Pass, Play

# The declarer's tricks, with an average kitty still to come.
VALUES = Values(
    plain={"A": 1.0, "K": 0.7, "Q": 0.4, "J": 0.2},
    trump={"A": 0.9, "K": 0.7, "Q": 0.5, "J": 0.3, "T": 0.15},
    by_length={0: 0.9, 1: 0.5, 2: 0.2},
    a_trump=0.9,
    base=-0.3,
)
BID_MARGIN = 0.3


def choose(view: GommeliView) -> Move:
    seat = view.seat
    assert seat is not None
    if view.phase == "play":
        table = Reading(view, buried=view.buried)
        return Play(seat, card_to_take(view.playable, table, is_long_in_trumps(table)))
    if view.trump:
        return Bury(seat, VALUES.burials(view.hand, view.trump)[0])
    trump = VALUES.best_trump(view.hand)
    if view.phase == "trump":
        return naming(seat, trump)
    bid = RULES.open_bids(view)[0]
    return Bid(seat, bid) if VALUES.tricks(view.hand, trump) >= bid + BID_MARGIN else Pass(seat)
