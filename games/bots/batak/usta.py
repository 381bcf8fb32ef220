"""The master: races its options against each other over likely deals of the hidden cards."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.counting import Count, naming
from games.bots.batak.opponents import chances_of_ordinary
from games.bots.batak.orta import expected_tricks
from games.bots.batak.position import BIT_OF, WORTHS, position_of
from games.bots.batak.search.playouts import NONE, PASS, PROSPECTS, try_options
from games.bots.batak.search.policy import trained_network, trained_worths
from games.bots.batak.search.table import blank_table
from games.bots.batak.search.worlds import sample_worlds
from games.rules.batak.auction import HIGHEST_BID, lowest_open_bid
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, rank_of
from games.rules.moves import Bid, Move, Pass, Play

# The budget. An option leaves the race when it trails by this many standard errors.
MOST_ROUNDS = 16
CLEAR_LEAD = 2.0
# A suit is considered as trump if it looks within this many tricks of the best.
TRUMP_WINDOW = 1.2


class Option(NamedTuple):
    """A move, with the trump that the seat would play for."""

    move: Move
    trump: str

    def row(self) -> tuple[int, int, int]:
        trump = SUITS.index(self.trump)
        match self.move:
            case Play(card=card):
                return NONE, trump, BIT_OF[card]
            case Bid(tricks=tricks):
                return tricks, trump, NONE
        return PASS if isinstance(self.move, Pass) else NONE, trump, NONE


class Trial(NamedTuple):
    """Play-outs of several options in the same worlds: `measures` is by option, world, measure."""

    measures: NDArray[np.float64]
    weights: NDArray[np.float64]

    def means(self, measure: int) -> NDArray[np.float64]:
        return np.average(self.measures[:, :, measure], axis=1, weights=self.weights)

    def gaps(self, measure: int, leader: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """How far each option trails `leader`, and the standard error of that."""
        shares = self.weights / self.weights.sum()
        gaps = self.measures[leader, :, measure] - self.measures[:, :, measure]
        means = (gaps * shares).sum(axis=1)
        return means, np.sqrt((((gaps - means[:, None]) * shares) ** 2).sum(axis=1))

    def joined(self, other: "Trial") -> "Trial":
        return Trial(
            np.concatenate([self.measures, other.measures], axis=1),
            np.concatenate([self.weights, other.weights]),
        )


class Search:
    def __init__(self, view: BatakView, seed: int) -> None:
        self._position = position_of(view)
        self._position["ordinary"] = chances_of_ordinary(view)
        self._seed = seed

    def round(self, options: Sequence[Option]) -> Trial:
        """Tries the options in a fresh batch of worlds."""
        given = (trained_network(), WORTHS, trained_worths(), blank_table(), self._position)
        worlds, weights = sample_worlds(*given, self._next_seed())
        rows = np.array([option.row() for option in options], np.int64)
        return Trial(try_options(*given, worlds, rows, self._next_seed()), weights)

    def best(self, options: Sequence[Option]) -> Option:
        """Of equally good options, the first."""
        trial = None
        for number in range(MOST_ROUNDS):
            if len(options) == 1:
                break
            latest = self.round(options)
            trial = trial.joined(latest) if trial else latest
            leader = int(trial.means(PROSPECTS).argmax())
            gaps, errors = trial.gaps(PROSPECTS, leader)
            # The first round is too small to trust as far, and the last must leave one.
            doubt = 0 if number == MOST_ROUNDS - 1 else CLEAR_LEAD + (number == 0)
            staying = (gaps < doubt * errors) | ((errors == 0) & (number == 0) & (gaps == 0))
            staying[leader] = True
            options = [option for option, stays in zip(options, staying, strict=True) if stays]
            trial = Trial(trial.measures[staying], trial.weights)
        return options[0]

    def as_declarer(self, bid: int) -> "Search":
        """The same search, had the seat won the auction at `bid`."""
        supposed = copy(self)
        supposed._position = self._position.copy()
        supposed._position["declarer"], supposed._position["bid"] = self._position["seat"], bid
        return supposed

    def _next_seed(self) -> int:
        self._seed = (self._seed * 1664525 + 1013904223) % 2**32
        return self._seed


def choose(view: BatakView, seed: int) -> Move:
    return Search(view, seed).best(options_of(view)).move


def options_of(view: BatakView) -> list[Option]:
    """The moves worth trying, the most modest first."""
    seat = view.seat
    assert seat is not None
    if view.trump:
        count = Count(view)
        cards = dict.fromkeys(count.lowest_equal(card, view.playable) for card in view.playable)
        return [Option(Play(seat, card), view.trump) for card in sorted(cards, key=rank_of)]
    trumps = likely_trumps(view)
    if view.phase == "trump":
        return [Option(naming(seat, suit), suit) for suit in trumps]
    lowest = lowest_open_bid(view.calls)
    # A jump shuts the others out, at a risk; beyond the hand's worth it is only the risk.
    most = min(max(lowest, round(expected_tricks(view.hand, trumps[0]))), lowest + 2, HIGHEST_BID)
    bids = [Option(Bid(seat, bid), suit) for bid in range(lowest, most + 1) for suit in trumps[:2]]
    return [Option(Pass(seat), trumps[0]), *bids]


def likely_trumps(view: BatakView) -> list[str]:
    """The best-looking first."""
    worth = {suit: expected_tricks(view.hand, suit) for suit in SUITS}
    suits = sorted(SUITS, key=worth.__getitem__, reverse=True)
    return [suit for suit in suits if worth[suit] >= worth[suits[0]] - TRUMP_WINDOW]
