"""Gerisi benim: when one seat's view proves that every remaining trick is its own."""

from games.rules.batak.view import BatakView
from games.rules.cards import PACK, SUITS, Card, Cards, rank_of, suit_of


def winning_order(view: BatakView, out_of_play: Cards = ()) -> Cards:
    """The leads that take every trick wherever the other cards lie, or none.

    A partner counts as one of the others, since it may be forced to overtake.
    """
    seat, trump = view.mover, view.trump
    if seat is None or view.seat != view.turn or not trump or not view.trick or view.trick.cards:
        return ()
    held = view.cards_of(seat) or ()
    gone = {*held, *out_of_play, *(card for trick in view.tricks for card in trick.cards)}
    own = {suit: _highest_first(held, suit) for suit in SUITS}
    out = {
        suit: _highest_first([card for card in PACK if card not in gone], suit) for suit in SUITS
    }
    # At worst one seat holds a whole suit, and keeps its best card for as long as it can.
    for suit in SUITS:
        if any(rank_of(card) < rank_of(out[suit][0]) for card in own[suit][: len(out[suit])]):
            return ()
    trumps, plain = own.pop(trump), [card for cards in own.values() for card in cards]
    if not out[trump]:
        return (*plain, *trumps)
    can_draw = len(trumps) >= len(out[trump]) and view.trump_played
    return (*trumps, *plain) if can_draw or not plain else ()


def _highest_first(cards: Cards | list[Card], suit: str) -> list[Card]:
    return sorted((card for card in cards if suit_of(card) == suit), key=rank_of, reverse=True)
