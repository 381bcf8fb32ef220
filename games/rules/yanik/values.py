"""The pack and what its cards cost (Y1, Y2)."""

from collections.abc import Iterable

from games.rules.cards import JOKER, PACK, Card, Cards, rank_of

YANIK_PACK: Cards = (*PACK, *PACK, JOKER, JOKER)
LIMIT = 100
FOUL_COST = 10
CARD_VALUE: dict[Card, int] = {card: min(rank_of(card) + 2, 10) for card in PACK} | {JOKER: 20}


def value_of(cards: Iterable[Card]) -> int:
    return sum(CARD_VALUE[card] for card in cards)
