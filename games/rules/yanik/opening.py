"""What opens a hand, and the limit on what is kept (Y5, Y6)."""

from collections.abc import Sequence
from typing import Literal

from games.rules.cards import Card, Cards
from games.rules.moves import Meld
from games.rules.refusal import Refusal
from games.rules.yanik.melds import is_valid
from games.rules.yanik.values import CARD_VALUE, LIMIT, value_of

Opening = Literal["series", "pairs"]
FEWEST_MELDS: dict[Opening, int] = {"series": 2, "pairs": 4}


def opening_of(melds: Sequence[Meld]) -> Opening:
    return "pairs" if melds and melds[0].kind == "pair" else "series"


def kept_value(cards: Cards, opening: Opening, discard: Card | None = None) -> int:
    """What `cards` count against the limit less `discard`, by default the dearest of them."""
    dropped = CARD_VALUE[discard] if discard else max(map(CARD_VALUE.__getitem__, cards), default=0)
    return (value_of(cards) - dropped) * (2 if opening == "pairs" else 1)


def opening_fault(melds: Sequence[Meld], rest: Cards, carried: int) -> Refusal | None:
    """Why these melds do not open a hand that would be left with `rest`."""
    for meld in melds:
        if not is_valid(meld):
            return Refusal(f"bad_{meld.kind}")
    if len({meld.kind == "pair" for meld in melds}) > 1:
        return Refusal("mixed_opening")
    opening = opening_of(melds)
    if len(melds) < FEWEST_MELDS[opening]:
        return Refusal(f"too_few_{opening}")
    kept = kept_value(rest, opening)
    if carried + kept > LIMIT:
        return Refusal("over_limit", kept=kept, allowed=LIMIT - carried)
    return None


def discards_within_limit(cards: Cards, opening: Opening, carried: int) -> Cards:
    """The discards allowed in the turn of the opening: any, if none keeps the limit."""
    within = tuple(card for card in cards if carried + kept_value(cards, opening, card) <= LIMIT)
    return within or cards
