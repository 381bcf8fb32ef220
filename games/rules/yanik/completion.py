"""The openings that a draft can still grow into."""

from collections.abc import Iterator
from itertools import combinations, groupby

from games.rules.cards import JOKER, RANKS, SUITS, Cards, in_order, rank_of, without
from games.rules.draft import Group
from games.rules.yanik.opening import FEWEST_MELDS, Opening, kept_value

Melds = tuple[Cards, ...]


def completions(groups: tuple[Group, ...], hand: Cards, allowed: int) -> Iterator[Melds]:
    """Openings of `hand` that keep `allowed` or less. Their first melds hold `groups`, in order."""
    if len({group.area for group in groups}) != 1:
        return
    opening: Opening = "pairs" if groups[0].area == "pairs" else "series"
    found = _pairs(hand) if opening == "pairs" else (*_runs(hand), *_sets(hand))
    # Where a joker lies in a run makes no difference to what is kept.
    melds = sorted({in_order(meld): meld for meld in found}.values(), key=len, reverse=True)

    def grow(laid: Melds, rest: Cards, first: int) -> Iterator[Melds]:
        placed = groups[len(laid)].cards if len(laid) < len(groups) else ()
        enough = not placed and len(laid) >= FEWEST_MELDS[opening]
        if enough and kept_value(rest, opening) <= allowed:
            yield laid
        for at, meld in enumerate(melds[first:], first):
            if len(meld) < len(rest) and _holds(meld, placed) and _holds(rest, meld):
                yield from grow((*laid, meld), without(rest, meld), 0 if placed else at)

    yield from grow((), hand, 0)


def _holds(cards: Cards, part: Cards) -> bool:
    return all(cards.count(card) >= part.count(card) for card in part)


def _pairs(hand: Cards) -> Iterator[Cards]:
    return (two for two in combinations(in_order(hand), 2) if two[1] in (two[0], JOKER))


def _sets(hand: Cards) -> Iterator[Cards]:
    jokers = (JOKER,) * hand.count(JOKER)
    for _rank, alike in groupby(sorted(set(hand) - {JOKER}), key=rank_of):
        cards = (*alike, *jokers)
        yield from (*combinations(cards, 3), *combinations(cards, 4))


def _runs(hand: Cards) -> Iterator[Cards]:
    def lengthen(run: Cards, suit: str, rank: int) -> Iterator[Cards]:
        if len(run) >= 3:
            yield run
        for card in (RANKS[rank] + suit, JOKER) if rank < len(RANKS) else ():
            if run.count(card) < hand.count(card):
                yield from lengthen((*run, card), suit, rank + 1)

    for suit in SUITS:
        for low in range(len(RANKS) - 2):
            yield from lengthen((), suit, low)
