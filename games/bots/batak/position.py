"""A seat's view in the terms of the compiled search."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from games.bots.batak.counting import plays
from games.bots.batak.orta import suit_worth
from games.rules.batak.auction import FORCED_BID, lowest_open_bid
from games.rules.batak.options import target_of
from games.rules.batak.view import BatakView
from games.rules.cards import PACK, RANKS, SUITS, Card, rank_of, suit_of

BIT_OF = {card: 16 * SUITS.index(suit_of(card)) + rank_of(card) for card in PACK}

_HONOURS = [[RANKS[8 + at] for at in range(5) if held >> at & 1] for held in range(32)]
WORTHS = np.array(
    [
        [[suit_worth(ranks, length, is_trump) for length in range(14)] for ranks in _HONOURS]
        for is_trump in (False, True)
    ]
)

EVEN = 0.5
# All that the search is told. Nothing else reaches it, so it cannot peek.
Position = Any
POSITION = np.dtype(
    [
        ("seat", np.int64),
        ("hand", np.int64),
        ("totals", np.int64, 4),
        ("hands_after", np.int64),
        ("target", np.int64),  # or 0
        ("bids", np.int64, 4),  # each seat's highest bid, or 0
        ("refused", np.int64, 4),  # the bid at which each seat passed, or 0
        ("declarer", np.int64),  # so far; the dealer until somebody bids
        ("bid", np.int64),
        ("trump", np.int64),  # -1 until it is named
        ("played", np.int64),
        ("cards", np.int64, 52),  # the first `played` of these, in order of play
        ("ordinary", np.float64, 4),  # the chance that a seat is no master, by its earlier hands
    ],
    align=True,
)


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << BIT_OF[card] for card in cards)


def position_of(view: BatakView) -> Position:
    bids, refused = [0] * 4, [0] * 4
    declarer, bid = view.dealer, FORCED_BID
    for number, call in enumerate(view.calls):
        if call.tricks:
            declarer, bid = call.seat, call.tricks
            bids[call.seat] = bid
        else:
            refused[call.seat] = lowest_open_bid(view.calls[:number])
    trump = SUITS.index(view.trump) if view.trump else -1
    cards = [BIT_OF[card] for _, card, _ in plays(view)]
    padded = cards + [0] * (52 - len(cards))
    own = (view.seat, bits_of(view.hand))
    match = (
        view.result.totals,
        view.options.hands - view.hand_number,
        target_of(view.options) or 0,
    )
    fields = (*own, *match, bids, refused, declarer, bid, trump, len(cards), padded, [EVEN] * 4)
    return np.array([fields], POSITION)[0]
