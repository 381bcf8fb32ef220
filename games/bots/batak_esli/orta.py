"""The club player at Eşli Batak: bids for the pair, and plays both hands as one."""

from games.bots.batak.relatives.calling import call
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.taking import card_to_take, is_long_in_trumps
from games.bots.batak.relatives.values import Values
from games.rules.batak_esli.game import RULES, EsliView
from games.rules.moves import Move, Play
from games.rules.seats import partner_of

# The pair's tricks, with an average partner.
VALUES = Values(
    plain={"A": 0.75, "K": 0.6, "Q": 0.25, "J": 0.2},
    trump={"A": 0.75, "K": 0.55, "Q": 0.5, "J": 0.2, "T": 0.05},
    by_length={0: 0.8, 1: 0.35, 2: 0.15},
    a_trump=0.6,
    base=2.3,
    margin=0.9,  # a failed bid loses far more than a made one gains
    support=1.0,
    over_partner=2.0,
)


def choose(view: EsliView) -> Move:
    seat = view.mover
    assert seat is not None
    if view.phase == "play":
        assert view.contract
        table = Reading(view, partner_of(seat))
        declaring = view.contract.declarer in (seat, table.partner)
        draws_trumps = declaring and is_long_in_trumps(table)
        return Play(seat, card_to_take(view.playable, table, draws_trumps))
    return call(RULES, VALUES, view)
