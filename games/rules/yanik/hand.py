"""The state of one hand of Yanık."""

from typing import Literal

from msgspec import Struct

from games.rules.cards import Card, Cards, in_order
from games.rules.moves import Meld
from games.rules.seats import ZEROS, BySeat, after, deal_out
from games.rules.yanik.opening import Opening, discards_within_limit

Phase = Literal["draw", "lay", "over"]


class Thrown(Struct, frozen=True, array_like=True):
    """A discard; `taken` once the next seat has picked it up."""

    seat: int
    card: Card
    taken: bool = False


class Hand(Struct, frozen=True):
    dealer: int
    carried: BySeat
    held: tuple[Cards, ...]
    stock: Cards
    turn: int | None
    phase: Phase = "lay"
    discards: tuple[Thrown, ...] = ()
    melds: tuple[Meld, ...] = ()
    meld_owners: tuple[int, ...] = ()
    opened: tuple[Opening | None, ...] = (None,) * 4
    opened_this_turn: bool = False
    fouls: BySeat = ZEROS
    # Cards that the whole table saw go into each hand and has not seen leave it.
    seen: tuple[Cards, ...] = ((),) * 4
    drawn: Card | None = None
    finisher: int | None = None


def deal_hand(deck: Cards, dealer: int, carried: BySeat) -> Hand:
    held, stock = deal_out(deck, dealer, (11, 10, 10, 10))
    return Hand(dealer, carried, tuple(map(in_order, held)), stock, turn=after(dealer))


def discardable(hand: Hand, seat: int) -> Cards:
    if hand.turn != seat or hand.phase != "lay":
        return ()
    opening = hand.opened[seat]
    if opening and hand.opened_this_turn:
        return discards_within_limit(hand.held[seat], opening, hand.carried[seat])
    return hand.held[seat]
