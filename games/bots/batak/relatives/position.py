"""A seat's view in the terms of the compiled search."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.counting import plays
from games.bots.batak.position import BIT_OF, bits_of
from games.bots.batak.relatives.bots import Relative
from games.bots.batak.relatives.calling import declares_anyway
from games.rules.batak.auction import lowest_open_bid
from games.rules.batak.options import target_of
from games.rules.batak.view import BatakView
from games.rules.batak_esli.game import EsliView
from games.rules.batak_gommeli.game import KITTY, GommeliView
from games.rules.batak_kozmaca.game import KozMacaView
from games.rules.cards import RANKS, SUITS
from games.rules.seats import after

ESLI, GOMMELI, KOZ_MACA = range(3)
NONE = -1
# Gömmeli's fourth place at the table holds the kitty, and then the buried cards.
HEAP = 3
# In tricks: worths that no hand has, how loosely people bid, and the worth that may say el almaz.
LEAST, MOST = -20.0, 40.0
BID_NOISE = 0.25
NIL_BELOW = 1.2
# What the kitty and the burial add to a hand's worth, and how much that blurs its bids.
KITTY_GAIN, KITTY_NOISE = 2.1, 0.55


class Stakes(NamedTuple):
    """In points a hand."""

    drift: float  # how far totals drift apart
    edge: float  # what `usta` expects to gain on the others
    pace: float  # what the highest total gains
    unit: float  # about what a trick is worth


GAME_OF: dict[type[BatakView], int] = {EsliView: ESLI, GommeliView: GOMMELI, KozMacaView: KOZ_MACA}
STAKES = {
    ESLI: Stakes(drift=5.0, edge=1.0, pace=5.0, unit=1),
    GOMMELI: Stakes(drift=4.5, edge=0.8, pace=4.5, unit=1),
    KOZ_MACA: Stakes(drift=19.0, edge=5.0, pace=22.0, unit=10),
}

# All that the search is told. Nothing else reaches it, so it cannot peek.
Position = Any
POSITION = np.dtype(
    [
        *((name, np.int64) for name in ("game", "seats", "forced", "highest", "defence", "over")),
        *((name, np.float64) for name in (*Stakes._fields, "margin", "support", "over_partner")),
        ("seat", np.int64),
        ("known", np.int64, 4),  # the unplayed cards that the seat sees, by holder
        ("unknown", np.int64, 4),  # how many more each holds
        ("totals", np.int64, 4),
        ("hands_after", np.int64),
        ("target", np.int64),  # or 0
        ("bids", np.int64, 4),  # each seat's last bid, or NONE
        ("passed", np.int64),  # a bit for each seat
        ("worth", np.float64, (4, 3)),  # what each seat's calls show: from, to, and how loosely
        ("declarer", np.int64),  # so far; in Koz Maça, the first to lead
        ("bid", np.int64),
        ("trump", np.int64),  # NONE until it is named
        ("playing", np.int64),
        ("played", np.int64),
        ("cards", np.int64, 52),  # the first `played` of these, in order of play
    ],
    align=True,
)


@cache
def worths_of(relative: Relative) -> NDArray[np.float64]:
    """A suit's worth, by [is trump, which of T J Q K A it holds, length]."""
    honours = [[RANKS[8 + at] for at in range(5) if held >> at & 1] for held in range(32)]
    worth = relative.values.suit_worth
    return np.array(
        [
            [[worth(ranks, length, is_trump) for length in range(14)] for ranks in honours]
            for is_trump in (False, True)
        ]
    )


def position_of(relative: Relative, view: BatakView) -> Position:
    position = _of_the_game(relative).copy()[0]
    seats, cards = len(view.counts), [BIT_OF[card] for _, card, _ in plays(view)]
    position["seat"], position["totals"][:seats] = view.seat, view.result.totals
    position["hands_after"] = view.options.hands - view.hand_number
    position["target"] = target_of(view.options) or 0
    position["trump"] = SUITS.index(view.trump) if view.trump else NONE
    position["playing"] = view.phase in ("play", "over")
    position["played"], position["cards"][: len(cards)] = len(cards), cards
    for seat in range(seats):
        held = view.cards_of(seat) or ()
        position["known"][seat] = bits_of(held)
        position["unknown"][seat] = view.counts[seat] - len(held)
    if isinstance(view, KozMacaView):
        position["over"], position["declarer"] = view.options.over, after(view.dealer)
        _note_sayings(position, relative, view)
    else:
        _note_auction(position, relative, view)
    if isinstance(view, EsliView):
        position["defence"] = view.options.defence
    if isinstance(view, GommeliView):
        _note_heap(position, view)
    return position


@cache
def _of_the_game(relative: Relative) -> NDArray[np.void]:
    rules, values, positions = relative.rules, relative.values, np.zeros(1, POSITION)
    game, auction = GAME_OF[rules.view_type], rules.auction
    fields = STAKES[game]._asdict() | {
        "game": game,
        "seats": rules.seats,
        "forced": auction.forced,
        "highest": auction.highest,
        "defence": 1,
        "margin": values.margin,
        "support": values.support,
        "over_partner": values.over_partner,
        "bids": NONE,
        "worth": (LEAST, MOST, BID_NOISE),
    }
    for name, value in fields.items():
        positions[name] = value
    return positions


def _note_auction(position: Position, relative: Relative, view: BatakView) -> None:
    auction, worth = relative.rules.auction, position["worth"]
    position["declarer"], position["bid"] = view.dealer, auction.forced
    for number, call in enumerate(view.calls):
        before = view.calls[:number]
        bid = call.tricks or lowest_open_bid(before, auction)
        needed = relative.values.needed_for(bid, call.seat, before)
        if call.tricks:
            position["declarer"], position["bid"], position["bids"][call.seat] = call.seat, bid, bid
            worth[call.seat, 0] = max(worth[call.seat, 0], needed)
        else:
            position["passed"] |= 1 << call.seat
            if not declares_anyway(view, before):
                worth[call.seat, 1] = max(needed, worth[call.seat, 0] + BID_NOISE)


def _note_sayings(position: Position, relative: Relative, view: KozMacaView) -> None:
    for call in view.calls:
        said = position["bids"][call.seat] = call.tricks or 0
        least = said + relative.values.margin
        most = least + 1 if said else NIL_BELOW
        position["worth"][call.seat, :2] = least if said > 1 else LEAST, most


def _note_heap(position: Position, view: GommeliView) -> None:
    position["known"][HEAP] = bits_of(view.buried)
    position["unknown"][HEAP] = 0 if view.kitty else KITTY
    if position["playing"]:
        least, most, _ = position["worth"][position["declarer"]]
        position["worth"][position["declarer"]] = least + KITTY_GAIN, most + KITTY_GAIN, KITTY_NOISE
