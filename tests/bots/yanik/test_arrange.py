from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest

from games.bots.yanik.arrange import best_pairs, best_series
from games.rules.cards import in_order, without
from games.rules.moves import Meld
from games.rules.yanik.melds import is_valid
from games.rules.yanik.values import YANIK_PACK, value_of
from tests.bots.yanik.positions import cards

CROWDED = [card for card in YANIK_PACK if card == "JK" or (card[0] in "2JQKA" and card[1] != "C")]


@cache
def is_meld(chosen, kinds):
    return any(is_valid(Meld(kind, order)) for order in permutations(chosen) for kind in kinds)


@cache
def least_loose(hand, kinds):
    """By trying every group of cards with the first one."""
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    groups = (group for size in (1, 2, 3, 4) for group in combinations(rest, size))
    melded = [least_loose(without(rest, g), kinds) for g in groups if is_meld((first, *g), kinds)]
    return min([value_of([first]) + least_loose(rest, kinds), *melded])


@pytest.mark.parametrize(
    ("arrange", "kinds"), [(best_series, ("run", "set")), (best_pairs, ("pair",))]
)
def test_no_arrangement_leaves_less(arrange, kinds):
    rng = Random(1)
    for _ in range(40):
        hand = in_order(rng.sample(CROWDED, rng.randint(1, 8)))
        melds, loose = arrange(hand)
        assert all(is_valid(meld) and meld.kind in kinds for meld in melds)
        assert in_order([*loose, *(card for meld in melds for card in meld.cards)]) == hand
        assert value_of(loose) == least_loose(hand, kinds)


@pytest.mark.parametrize(
    ("hand", "melds", "loose"),
    [
        ("", [], ""),
        ("AS 2S 3S", [], "2S 3S AS"),
        ("AH QH JK", ["QH JK AH"], ""),
        ("8D 3D 4D 5D 6D 7D", ["3D 4D 5D", "6D 7D 8D"], ""),
        ("5C 5C 6C 6C 7C 7C", ["5C 6C 7C", "5C 6C 7C"], ""),
        ("2S 3S KH KD JK", ["KH KD JK"], "2S 3S"),
    ],
)
def test_series(hand, melds, loose):
    found, left = best_series(cards(hand))
    assert ([meld.cards for meld in found], left) == (list(map(cards, melds)), cards(loose))
