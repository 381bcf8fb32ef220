"""Cards in the record's notation: a rank and a suit ("TH"), or "JK"."""

from collections.abc import Iterable

from games.rules.refusal import Refusal

Card = str
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "SHDC"
JOKER: Card = "JK"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK = {card: RANKS.index(card[0]) for card in PACK}
_ORDER = {card: place for place, card in enumerate((*PACK, JOKER))}


def is_card(text: object) -> bool:
    return isinstance(text, str) and text in _ORDER


def rank_of(card: Card) -> int:
    """0 for a two, 12 for an ace. A joker has none."""
    return _RANK[card]


def suit_of(card: Card) -> str:
    return card[1]


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def without(held: Cards, cards: Iterable[Card]) -> Cards:
    """`held` less one copy of each of `cards`; refuses a card that is not there."""
    rest = list(held)
    for card in cards:
        if card not in rest:
            raise Refusal("card_not_held", card=card)
        rest.remove(card)
    return tuple(rest)
