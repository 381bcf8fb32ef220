"""The club player at Koz Maça: says a little under its hand, and ducks once it has enough."""

from math import prod

from games.bots.batak.counting import highest, lowest, of_suit
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.taking import card_to_take, is_long_in_trumps
from games.bots.batak.relatives.values import Values
from games.rules.batak_kozmaca.game import RULES, TRUMP, KozMacaView
from games.rules.cards import SUITS, Card, Cards, rank_of, suit_of
from games.rules.moves import Bid, Move, Play

VALUES = Values(
    plain={"A": 0.95, "K": 0.65, "Q": 0.3, "J": 0.15},
    trump={"A": 0.95, "K": 0.8, "Q": 0.5, "J": 0.45, "T": 0.3},
    by_length={0: 0.9, 1: 0.5, 2: 0.2},
    a_trump=0.55,
    base=-0.95,
    margin=0.2,
)
# El almaz has to beat the few points that saying one would bring.
NIL_CHANCE = 0.55


def choose(view: KozMacaView) -> Move:
    seat = view.seat
    assert seat is not None
    if view.phase == "auction":
        if nil_chance(view.hand) >= NIL_CHANCE:
            return Bid(seat, 0)
        return Bid(
            seat, min(max(int(VALUES.tricks(view.hand, TRUMP) - VALUES.margin), 1), RULES.tricks)
        )
    table = Reading(view)
    if has_enough(view, table):
        return Play(seat, _card_to_duck(view.playable, table))
    return Play(seat, card_to_take(view.playable, table, is_long_in_trumps(table)))


def nil_chance(hand: Cards) -> float:
    """About how often this hand can lose every trick."""
    holdings = {suit: sorted(map(rank_of, of_suit(hand, suit))) for suit in SUITS}
    trumps = holdings.pop(TRUMP)
    # A trump has to be played on a void, so even a low one may take a trick.
    chance = prod(max(0.85 - 0.1 * at - (rank / 12) ** 3, 0) for at, rank in enumerate(trumps))
    for ranks in holdings.values():
        # The duty to go higher forces high cards out early, however many low ones lie under them.
        chance *= prod(1 - (0.8 if len(ranks) < 5 else 0.6) * (rank / 12) ** 7 for rank in ranks)
        chance *= 0.7 if trumps and len(ranks) < 2 else 1
    return chance


def has_enough(view: KozMacaView, table: Reading) -> bool:
    said, won, over = view.said[table.seat] or 0, view.won[table.seat], view.options.over
    if said == 0:
        return won == 0
    # With nothing left to lose, tricks are worth taking from the others.
    return over > 0 and said <= won + _sure_trumps(table) and won < said + over


def _sure_trumps(table: Reading) -> int:
    """The trumps that take tricks even if each higher one outside falls on one of them."""
    own = sorted(of_suit(table.hand, TRUMP), key=rank_of, reverse=True)
    return max([0, *(at - table.above(card) for at, card in enumerate(own, start=1))])


def _card_to_duck(cards: Cards, table: Reading) -> Card:
    if not table.trick.cards:
        return max(cards, key=lambda card: rank_of(card) / 8 - 10 * table.stands(card))
    if losers := [card for card in cards if not table.takes_lead(card)]:
        return max(losers, key=lambda card: rank_of(card) - _cover(card, table))
    least = table.stands(lowest(cards))
    if least > 0.75:
        return highest(cards)
    return highest(card for card in cards if table.stands(card) <= least + 0.05)


def _cover(card: Card, table: Reading) -> float:
    """A high card is in less danger with low ones under it."""
    return len(of_suit(table.hand, suit_of(card))) / 2
