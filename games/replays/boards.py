"""What the replay and the coach need of a game: `BOARD` in games/tables/<game>/board.py."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec.structs import asdict

from games.bots.advice import Advice
from games.catalogue import Parts
from games.matches.table.words import card_name, suit_name, the_card
from games.replays.pieces import Known, Piece, Shot, Standing
from games.rules import GAMES
from games.rules.cards import Cards
from games.rules.draft import Draft
from games.rules.game import View
from games.rules.moves import Discard, Move, Play, cards_named

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words

V = TypeVar("V", bound=View)


class Tip(NamedTuple):
    move: str
    reason: str
    cards: Cards
    melds: Iterable[Cards]


class Board(ABC, Generic[V]):
    """A review also shows <game>/_situation.html, with the `view` that a decision was made on."""

    # Each move as done by `%(name)s`, and as something to do. Its fields fill the sentence.
    done_words: Mapping[Any, "Words"]
    to_do_words: Mapping[Any, "Words"]
    # As a review puts a move that was not made. One that is left out is put as something to do.
    missed_words: Mapping[Any, "Words"] = {}
    graph_note: "Words" = ""
    deck_note: "Words" = ""  # on the proof's page
    stylesheet = ""
    # A loss of so many points of a hand doubles a mistake's weight in the accuracy.
    bad_loss = 1.0
    # The moves that are made by a tap on a card of the hand.
    tapped: tuple[type[Move], ...] = (Play, Discard)

    @abstractmethod
    def pieces(self, shot: Shot) -> dict[str, Piece]:
        """The regions `seat-N` and `front-N`, and perhaps `centre`, `melds` and `history`."""

    def said(self, shot: Shot) -> list[str]:
        """The move in words, then what came of it."""
        return [self.done(shot)]

    def done(self, shot: Shot, **more: str) -> str:
        assert shot.move
        fields = spoken(asdict(shot.move) | more)
        return self.done_words[type(shot.move)] % {"name": shot.names[shot.move.seat], **fields}

    def to_do(self, move: Move) -> str:
        return self.to_do_words[type(move)] % spoken(asdict(move))

    def missed(self, move: Move) -> str:
        words = self.missed_words.get(type(move))
        return words % spoken(asdict(move)) if words else self.to_do(move)

    def named(self, move: Move, view: V) -> Tip:
        """A move with no reason."""
        return Tip(self.to_do(move), "", cards_named(move), self.melds_in(move, view))

    def course(self, view: V) -> list[Standing]:
        """The totals after each scored hand."""
        by_seat = map(accumulate, zip(*view.result.sheet, strict=True))
        return [Standing(totals, totals) for totals in zip(*by_seat, strict=True)]

    def notes(self, view: V, seat: int) -> Iterator[str]:
        """Beside a seat's name: what everybody knows of its hand."""
        yield from ()

    def history(self, view: V, names: tuple[str, ...]) -> Piece | None:
        """What everybody has seen of this hand."""
        return None

    def known(self, view: V, names: tuple[str, ...]) -> Known:
        seats = [
            (name, view.result.totals[seat], " · ".join(self.notes(view, seat)))
            for seat, name in enumerate(names)
        ]
        return Known(seats, self.history(view, names))

    def options(self, view: V) -> list[Move]:
        """The moves on offer when a decision is made again."""
        return GAMES[view.game].legal_moves(view)

    def picks(self, view: V) -> int:
        """How many cards have to be chosen together, where the moves are too many to offer."""
        return 0

    def picked(self, view: V, cards: Cards) -> Move:
        raise NotImplementedError

    def chosen_from(self, view: V) -> Cards:
        """The hand that a review shows a decision in."""
        return view.hand

    def melds_in(self, move: Move, view: V) -> Iterable[Cards]:
        """The cards to picture beside a move's words."""
        return ()

    def plainer(self, advice: Advice, view: V) -> Advice:
        """For someone who is not playing masters: the sound move, where the best is a subtlety."""
        return advice

    def tip_for_draft(self, view: V, draft: Draft) -> Tip | None:
        """The hint while cards lie in a draft, which the bots know nothing of."""
        return None


BOARDS: Mapping[str, Board[Any]] = Parts("tables", "board", "BOARD")


def spoken(params: dict[str, Any]) -> dict[str, Any]:
    """Cards and suits by name, in place of the record's notation."""
    namers = {"card": card_name, "taken": card_name, "suit": suit_name}
    named = {key: namers[key](value) if key in namers else value for key, value in params.items()}
    return named | ({"the_card": the_card(params["card"])} if "card" in params else {})
