"""The master: İhaleli Batak's race of options, in the worlds and play-outs of the relatives."""

from collections.abc import Sequence

import numpy as np

from games.bots.batak import usta as ihaleli
from games.bots.batak.counting import Count, naming
from games.bots.batak.position import BIT_OF, bits_of
from games.bots.batak.relatives.bots import Relative
from games.bots.batak.relatives.position import NONE, position_of, worths_of
from games.bots.batak.relatives.search.calls import PASS
from games.bots.batak.relatives.search.playouts import try_options
from games.bots.batak.relatives.search.policy import NETWORK
from games.bots.batak.relatives.search.table import blank_tables
from games.bots.batak.relatives.search.worlds import sample_worlds
from games.bots.batak.search.policy import trained_network
from games.bots.batak.usta import TRUMP_WINDOW, Option, Trial
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, rank_of
from games.rules.moves import Bid, Bury, Move, Pass, Play

# The worlds of one round, and the burials that are raced.
WORLDS = 32
BURIALS = 10
# In tricks: the most that a hand may be worth for el almaz to be tried.
NIL_WORTH = 2.5


class Search(ihaleli.Search):
    def __init__(self, relative: Relative, view: BatakView, seed: int, worlds: int = 0) -> None:
        self._position, self._seed = position_of(relative, view), seed
        self._given = trained_network(relative.weights, NETWORK), worths_of(relative)
        self._worlds = worlds or WORLDS

    def round(self, options: Sequence[Option]) -> Trial:
        given = (*self._given, blank_tables(), self._position)
        worlds, weights = sample_worlds(*given, self._worlds, self._next_seed())
        rows = np.array([_row(option) for option in options], np.int64)
        return Trial(try_options(*given, worlds, rows, self._next_seed()), weights)


def _row(option: Option) -> tuple[int, int, int, int]:
    trump = SUITS.index(option.trump)
    match option.move:
        case Play(card=card):
            return NONE, trump, 0, BIT_OF[card]
        case Bury(cards=cards):
            return NONE, trump, bits_of(cards), NONE
        case Bid(tricks=tricks):
            return tricks, trump, 0, NONE
    return PASS if isinstance(option.move, Pass) else NONE, trump, 0, NONE


def choose(relative: Relative, view: BatakView, seed: int) -> Move:
    options = options_of(relative, view)
    return (options[0] if len(options) == 1 else Search(relative, view, seed).best(options)).move


def options_of(relative: Relative, view: BatakView) -> list[Option]:
    """The moves worth trying, the most modest first."""
    seat, trumps = view.mover, likely_trumps(relative, view)
    assert seat is not None
    if view.phase == "play":
        count = Count(view)
        cards = dict.fromkeys(count.lowest_equal(card, view.playable) for card in view.playable)
        moves: list[Move] = [Play(seat, card) for card in sorted(cards, key=rank_of)]
    elif view.phase == "bury":
        burials = relative.values.burials(view.hand, trumps[0])[:BURIALS]
        moves = [Bury(seat, cards) for cards in burials]
    elif view.phase == "trump":
        return [Option(naming(seat, suit), suit) for suit in trumps]
    else:
        return _calls(relative, view, seat, trumps)
    return [Option(move, trumps[0]) for move in moves]


def _calls(relative: Relative, view: BatakView, seat: int, trumps: list[str]) -> list[Option]:
    worth, bids = relative.values.tricks(view.hand, trumps[0]), relative.rules.open_bids(view)
    if Pass not in relative.rules.moves:
        said = [bid for bid in bids[1:] if abs(bid + 0.4 - max(worth, 1)) < 2]
        return [Option(Bid(seat, bid), trumps[0]) for bid in said + [0] * (worth < NIL_WORTH)]
    # A jump shuts the others out, at a risk; beyond the hand's worth it is only the risk.
    tried = [bid for bid in bids[:3] if bid == bids[0] or bid <= worth]
    raises = [Option(Bid(seat, bid), suit) for bid in tried for suit in trumps[:2]]
    return [Option(Pass(seat), trumps[0]), *raises]


def likely_trumps(relative: Relative, view: BatakView) -> list[str]:
    """The best-looking first."""
    if view.trump:
        return [view.trump]
    worth = {suit: relative.values.tricks(view.hand, suit) for suit in SUITS}
    suits = sorted(SUITS, key=worth.__getitem__, reverse=True)
    return [suit for suit in suits if worth[suit] >= worth[suits[0]] - TRUMP_WINDOW]
