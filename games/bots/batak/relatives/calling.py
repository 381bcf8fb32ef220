"""How a club player bids for a contract and names trump."""

from games.bots.batak.counting import naming
from games.bots.batak.relatives.values import Values
from games.rules.batak.auction import Calls
from games.rules.batak.game import Batak
from games.rules.batak.view import BatakView
from games.rules.moves import Bid, Move, Pass


def call(rules: Batak, values: Values, view: BatakView) -> Move:
    seat, trump = view.seat, values.best_trump(view.hand)
    assert seat is not None
    if view.phase == "trump":
        return naming(seat, trump)
    # Overtricks count in full, so a bid above the lowest open one only adds risk.
    bid = rules.open_bids(view)[0]
    enough = values.tricks(view.hand, trump) >= values.needed_for(bid, seat, view.calls)
    return Bid(seat, bid) if enough and not declares_anyway(view, view.calls) else Pass(seat)


def declares_anyway(view: BatakView, calls: Calls) -> bool:
    """Whether all but the dealer have passed, so that its pass takes the hand at a lower bid."""
    return len(calls) == len(view.counts) - 1 and not any(call.tricks for call in calls)
