"""Runs, sets and pairs: what they are, what goes on them, what takes their jokers (Y4, Y8)."""

from collections.abc import Iterable
from typing import Literal

from games.rules.cards import JOKER, RANKS, SUITS, Card, Cards, rank_of, suit_of
from games.rules.moves import Meld
from games.rules.refusal import Refusal
from games.rules.seats import put

End = Literal["low", "high"]


def is_valid(meld: Meld) -> bool:
    size, naturals = len(meld.cards), _naturals(meld)
    if meld.kind == "pair":
        return size == 2 and len(set(naturals)) <= 1
    if size < 3 or not naturals:
        return False
    if meld.kind == "set":
        one_rank = len({rank_of(card) for card in naturals}) == 1
        return size <= 4 and one_rank and len(set(naturals)) == len(naturals)
    low, suit = _run_start(meld)
    if low < 0 or low + size > len(RANKS):
        return False
    return all(card in (JOKER, RANKS[low + at] + suit) for at, card in enumerate(meld.cards))


def stands_for(meld: Meld, at: int) -> Cards:
    """The cards that may take the joker at this place of a valid meld."""
    naturals = _naturals(meld)
    if meld.kind == "pair":
        return naturals
    if meld.kind == "set":
        return _missing_from_set(naturals)
    low, suit = _run_start(meld)
    return (RANKS[low + at] + suit,)


def layoff_ends(meld: Meld, card: Card) -> tuple[End, ...]:
    """Where `card` can go on a valid meld. A set grows at its high end."""
    if meld.kind == "pair":
        return ()
    if meld.kind == "set":
        fits = card == JOKER or card in _missing_from_set(_naturals(meld))
        return ("high",) if fits and len(meld.cards) < 4 else ()
    low, suit = _run_start(meld)
    neighbours: tuple[tuple[End, int], ...] = (("low", low - 1), ("high", low + len(meld.cards)))
    return tuple(
        end
        for end, rank in neighbours
        if 0 <= rank < len(RANKS) and card in (JOKER, RANKS[rank] + suit)
    )


def swap_place(meld: Meld, card: Card) -> int | None:
    """The place of the joker that `card` would take from a valid meld."""
    jokers = (at for at, laid in enumerate(meld.cards) if laid == JOKER)
    return next((at for at in jokers if card in stands_for(meld, at)), None)


def is_foul_discard(card: Card, melds: Iterable[Meld]) -> bool:
    """A joker, or an işler card (Y10)."""
    return card == JOKER or any(layoff_ends(meld, card) for meld in melds)


def lay_off(meld: Meld, card: Card, end: End | None) -> Meld:
    if meld.kind == "pair":
        raise Refusal("no_layoff_on_pair")
    ends = layoff_ends(meld, card)
    if card == JOKER and meld.kind == "run":
        if end is None:
            raise Refusal("joker_needs_end")
        ends = (end,) if end in ends else ()
    if not ends:
        raise Refusal("does_not_fit", card=card)
    return Meld(meld.kind, (card, *meld.cards) if ends[0] == "low" else (*meld.cards, card))


def swap_joker(meld: Meld, card: Card) -> Meld:
    at = swap_place(meld, card)
    if at is None:
        raise Refusal("takes_no_joker", card=card)
    return Meld(meld.kind, put(meld.cards, at, card))


def _naturals(meld: Meld) -> Cards:
    return tuple(card for card in meld.cards if card != JOKER)


def _missing_from_set(naturals: Cards) -> Cards:
    return tuple(card for suit in SUITS if (card := naturals[0][0] + suit) not in naturals)


def _run_start(meld: Meld) -> tuple[int, str]:
    at, card = next((at, card) for at, card in enumerate(meld.cards) if card != JOKER)
    return rank_of(card) - at, suit_of(card)
