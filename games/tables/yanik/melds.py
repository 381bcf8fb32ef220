"""Yanık's melds on the felt, and where a card in hand can go among them."""

from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.table.fragments import card_face, joined, partial, per_language
from games.matches.table.words import card_name, rank_index
from games.rules.cards import JOKER, PACK, Card
from games.rules.moves import Meld
from games.rules.yanik.melds import is_valid, layoff_ends, stands_for, swap_place


@per_language(4096)
def faces(meld: Meld) -> SafeString:
    """The cards of a meld, good or not. In a good one a joker shows what it stands for."""
    valid = is_valid(meld)
    return joined(
        _joker(stands_for(meld, at)) if card == JOKER and valid else card_face(card)
        for at, card in enumerate(meld.cards)
    )


def _joker(meant: tuple[Card, ...]) -> SafeString:
    if not meant:
        return card_face(JOKER)
    return partial(
        "yanik/_stand_in",
        label=_("Joker for %(cards)s") % {"cards": " / ".join(map(card_name, meant))},
        suit=meant[0][1] if len(meant) == 1 else "",
        corner=rank_index(meant[0]),
    )


@lru_cache(1024)
def targets(melds: tuple[Meld, ...]) -> dict[Card, tuple[str, ...]]:
    """For each card that fits somewhere, its ways, such as "2:low", "2:high" and "3:swap"."""
    found: dict[Card, tuple[str, ...]] = {}
    for number, meld in enumerate(melds):
        for card, way in _ways(meld):
            found[card] = (*found.get(card, ()), f"{number}:{way}")
    return found


@lru_cache(4096)
def _ways(meld: Meld) -> tuple[tuple[Card, str], ...]:
    sample = next((card for card in meld.cards if card != JOKER), JOKER)
    related = [card for card in PACK if card[0] == sample[0] or card[1] == sample[1]]
    layoffs = [(card, end) for card in (*related, JOKER) for end in layoff_ends(meld, card)]
    return (*layoffs, *((card, "swap") for card in related if swap_place(meld, card) is not None))
