"""The best ways to sort a hand into melds, jokers included."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from games.rules.cards import JOKER, RANKS, SUITS, Card, Cards, in_order, without
from games.rules.moves import Meld
from games.rules.yanik.values import value_of

Melds = tuple[Meld, ...]
Arrangement = tuple[Melds, Cards]


def best_series(cards: Sequence[Card]) -> Arrangement:
    """The runs and sets that leave the least value loose, and the loose cards."""
    return series_arrangements(in_order(cards))[0]


def best_pairs(cards: Sequence[Card]) -> Arrangement:
    """The pairs that leave the least value loose, and the loose cards."""
    naturals = [card for card in in_order(cards) if card != JOKER]
    pairs = [(card, card) for card in dict.fromkeys(naturals) if naturals.count(card) > 1]
    singles = [card for card in naturals if naturals.count(card) == 1]
    dearest = sorted(singles, key=lambda card: -value_of([card]))
    jokers = len(cards) - len(naturals)
    pairs += [(card, JOKER) for card in dearest[:jokers]]
    if jokers == 2 and len(singles) < 2:
        pairs = [pair for pair in pairs if JOKER not in pair] + [(JOKER, JOKER)]
    loose = without(in_order(cards), (card for pair in pairs for card in pair))
    return tuple(Meld("pair", pair) for pair in pairs), loose


@lru_cache(maxsize=256)
def series_arrangements(cards: Cards) -> tuple[Arrangement, ...]:
    """Each choice of cards that runs and sets can take from a sorted hand, best first.

    A choice is split into as many melds as it can be, because an opening counts them.
    """
    found: dict[Cards, Melds] = {cards: ()}
    for meld in _series_in(cards):
        # Only a meld that the hand holds twice over needs the second round.
        for _ in range(2):
            for loose, melds in list(found.items()):
                rest = _less(loose, meld.cards)
                if rest is not None and len(found.get(rest, ())) <= len(melds):
                    found[rest] = (*melds, meld)
    ranked = sorted(found, key=lambda loose: (value_of(loose), len(loose), -len(found[loose])))
    return tuple((found[loose], loose) for loose in ranked)


def _less(cards: Cards, laid: Cards) -> Cards | None:
    rest = list(cards)
    for card in laid:
        if card not in rest:
            return None
        rest.remove(card)
    return tuple(rest)


def _series_in(cards: Cards) -> Iterator[Meld]:
    jokers = cards.count(JOKER)
    yield from _runs_in(frozenset(cards), jokers)
    naturals = [card for card in dict.fromkeys(cards) if card != JOKER]
    for rank in dict.fromkeys(card[0] for card in naturals):
        alike = [card for card in naturals if card[0] == rank]
        for size, wild in product((3, 4), range(jokers + 1)):
            for chosen in combinations(alike, size - wild):
                yield Meld("set", chosen + (JOKER,) * wild)


def _runs_in(held: frozenset[Card], jokers: int) -> Iterator[Meld]:
    """Runs of 3 to 5 cards: a longer one is two of these."""
    for suit in SUITS:
        growing: list[Cards] = []
        for rank in RANKS:
            options = [card for card in (rank + suit, JOKER) if card in held]
            growing = [
                (*run, card)
                for run in (*growing, ())
                for card in options
                if len(run) < 5 and (card != JOKER or run.count(JOKER) < jokers)
            ]
            yield from (Meld("run", run) for run in growing if len(run) >= 3)
