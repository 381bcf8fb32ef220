"""The beginner: misjudges its hand, forgets its partner and never ducks."""

from random import Random

from games.bots.batak.acemi import any_card
from games.bots.batak.counting import naming, of_suit
from games.bots.batak.relatives.values import Values
from games.rules.batak.game import Batak
from games.rules.batak.view import BatakView
from games.rules.batak_gommeli.game import KITTY
from games.rules.cards import SUITS, in_order, rank_of, suit_of
from games.rules.moves import Bid, Bury, Move, Pass, Play

MISJUDGES_BY = 1.2


def choose(rules: Batak, values: Values, view: BatakView, seed: int) -> Move:
    seat = view.mover
    assert seat is not None
    random = Random(f"{seed} {view.hand}")
    if view.phase == "play":
        return Play(seat, any_card(view, random))
    if view.phase == "bury":
        cheapest = sorted(view.hand, key=lambda card: (suit_of(card) == view.trump, rank_of(card)))
        return Bury(seat, in_order(cheapest[:KITTY]))
    trump = view.trump or max(SUITS, key=lambda suit: len(of_suit(view.hand, suit)))
    if view.phase == "trump":
        return naming(seat, trump)
    hope = values.tricks(view.hand, trump) + random.uniform(-MISJUDGES_BY, MISJUDGES_BY)
    if Pass not in rules.moves:
        return Bid(seat, min(max(int(hope), 1), rules.tricks))
    bid = rules.open_bids(view)[0]
    return Bid(seat, bid) if hope >= bid else Pass(seat)
