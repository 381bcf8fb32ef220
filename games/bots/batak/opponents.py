"""Who at this table plays like an ordinary player, and who like a master."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.position import BIT_OF
from games.bots.batak.search.policy import trained_network
from games.bots.batak.search.table import blank_table
from games.bots.batak.search.worlds import signs_of_mastery
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS

# Nobody is ever ruled out as either.
LEAST_CHANCE = 0.04


def chances_of_ordinary(view: BatakView) -> NDArray[np.float64]:
    """By seat, from the cards that each played in the last hands."""
    signs = np.zeros(len(view.counts))
    for line, cards in zip(reversed(view.lines), view.past, strict=False):
        signs += _signs(cards, line.declarer, line.bid, line.trump)
    return np.clip(1 / (1 + np.exp(signs)), LEAST_CHANCE, 1 - LEAST_CHANCE)


@lru_cache(maxsize=1024)
def _signs(cards: str, declarer: int, bid: int, trump: str) -> NDArray[np.float64]:
    played = np.array([BIT_OF[cards[at : at + 2]] for at in range(0, len(cards), 2)], np.int64)
    contract = declarer, bid, SUITS.index(trump)
    return signs_of_mastery(trained_network(), blank_table(), played, *contract)
