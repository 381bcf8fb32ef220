"""Card counting: what is still out, and how much of it would help."""

from collections import Counter
from itertools import combinations

from games.rules.cards import JOKER, RANKS, SUITS, Card, Cards, rank_of, suit_of
from games.rules.yanik.values import YANIK_PACK
from games.rules.yanik.view import YanikView


def live_cards(view: YanikView) -> Counter[Card]:
    live = Counter(YANIK_PACK)
    live.subtract(view.hand)
    live.subtract(thrown.card for thrown in view.discards if not thrown.taken)
    live.subtract(card for meld in view.melds for card in meld.cards)
    others = (cards for seat, cards in enumerate(view.seen) if seat != view.seat)
    live.subtract(card for cards in others for card in cards)
    return live


def count_outs(loose: Cards, live: Counter[Card]) -> int:
    """How many live cards would make a meld with two of these."""
    wanted: set[Card] = set()
    for one, other in combinations({card for card in loose if card != JOKER}, 2):
        low, high = sorted((rank_of(one), rank_of(other)))
        if low == high:
            wanted |= {RANKS[low] + suit for suit in SUITS} - {one, other}
        elif suit_of(one) == suit_of(other) and high - low <= 2:
            ranks = set(range(max(high - 2, 0), min(low + 3, len(RANKS)))) - {low, high}
            wanted |= {RANKS[rank] + suit_of(one) for rank in ranks}
    return sum(live[card] for card in wanted)
