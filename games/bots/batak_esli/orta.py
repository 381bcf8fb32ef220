"""The club player at Eşli Batak: bids for the pair, and plays both hands as one."""

from games.bots.batak.counting import naming
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.taking import card_to_take, is_long_in_trumps
from games.bots.batak.relatives.values import Values
from games.rules.batak_esli.game import RULES, EsliView
from games.rules.moves import Bid, Move, Pass, Play
from games.rules.seats import partner_of

# The pair's tricks, with an average partner.
VALUES = Values(
    plain={"A": 0.8, "K": 0.5, "Q": 0.25, "J": 0.1},
    trump={"A": 0.9, "K": 0.6, "Q": 0.4, "J": 0.25, "T": 0.1},
    by_length={0: 0.6, 1: 0.35, 2: 0.1},
    a_trump=0.6,
    base=1.9,
)
# A failed bid loses far more than a made one gains.
BID_MARGIN = 0.4
# What a partner who has bid adds to an average one.
SUPPORT = 1.0
# How much more it takes to outbid the partner, whose trump may be as good.
OVER_PARTNER = 2.0


def choose(view: EsliView) -> Move:
    seat = view.mover
    assert seat is not None
    if view.phase == "play":
        assert view.contract
        table = Reading(view, partner_of(seat))
        declaring = view.contract.declarer in (seat, table.partner)
        draws_trumps = declaring and is_long_in_trumps(table)
        return Play(seat, card_to_take(view.playable, table, draws_trumps))
    trump = VALUES.best_trump(view.hand)
    if view.phase == "trump":
        return naming(seat, trump)
    bid = RULES.open_bids(view)[0]
    bidders = [call.seat for call in view.calls if call.tricks]
    enough = VALUES.tricks(view.hand, trump) >= needed_for(bid, seat, bidders)
    return Bid(seat, bid) if enough else Pass(seat)


def needed_for(bid: int, seat: int, bidders: list[int]) -> float:
    """The worth at which the seat bids this, after the bids of these seats."""
    partner = partner_of(seat)
    over_partner = bidders[-1:] == [partner]
    return bid + BID_MARGIN - SUPPORT * (partner in bidders) + OVER_PARTNER * over_partner
