"""The beginner: trusts its high cards, spends them at once and remembers nothing."""

from random import Random

from games.bots.batak.counting import highest, lowest, naming, of_suit
from games.rules.batak.auction import lowest_open_bid
from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, Card
from games.rules.moves import Bid, Move, Pass, Play

HOPES = {"A": 1.0, "K": 0.8, "Q": 0.5}
ABSENT_MINDED = 0.25


def choose(view: BatakView, seed: int) -> Move:
    assert view.seat is not None
    random = Random(f"{seed} {view.hand}")
    longest = max(SUITS, key=lambda suit: len(of_suit(view.hand, suit)))
    if view.phase == "auction":
        hope = sum(HOPES.get(card[0], 0) for card in view.hand) + random.uniform(-1, 1)
        hope += len(of_suit(view.hand, longest)) - 2.5
        bid = lowest_open_bid(view.calls)
        return Bid(view.seat, bid) if hope >= bid else Pass(view.seat)
    if view.phase == "trump":
        return naming(view.seat, longest)
    return Play(view.seat, any_card(view, random))


def any_card(view: BatakView, random: Random) -> Card:
    trick = view.trick
    assert trick and view.trump
    if random.random() < ABSENT_MINDED:
        return random.choice(view.playable)
    best = highest(view.playable)
    if Trick(trick.leader, (*trick.cards, best), trick.seats).winner(view.trump) != view.mover:
        return lowest(view.playable)
    return lowest(view.playable) if len(trick.cards) == trick.seats - 1 else best
