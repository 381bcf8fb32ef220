"""What a card does, as the code of a reason. It needs no search."""

from games.bots.batak.counting import Count, lowest, of_suit
from games.rules.cards import Card, Cards, suit_of


def by_card(count: Count, playable: Cards, card: Card) -> str:
    suit = suit_of(card)
    if not count.trick.cards:
        return _why_lead(count, card)
    if suit not in (suit_of(count.trick.cards[0]), count.trump):
        return "spare_card"
    if card != lowest(playable):
        return "play_high" if count.takes_lead(card) else "give_up_high_card"
    return "win_cheaply" if count.takes_lead(card) and not count.to_play else "keep_high_cards"


def _why_lead(count: Count, card: Card) -> str:
    suit = suit_of(card)
    if suit == count.trump and of_suit(count.out, suit):
        return "draw_trumps"
    if count.may_be_trumped(suit):
        return "force_trump"
    if count.above(card) == 0:
        return "cash_master"
    if count.length(card) > 1 and count.above(card) == 1:
        return "force_out_master"
    if count.length(card) <= 2 and of_suit(count.hand, count.trump):
        return "shorten_suit"
    return "safe_lead"
