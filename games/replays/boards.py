"""What the replay and the coach need of a game: `BOARD` in games/tables/<game>/board.py."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec.structs import asdict

from games.catalogue import Parts
from games.matches.table.words import card_name, suit_name
from games.replays.pieces import Piece, Shot, Standing
from games.rules.cards import Cards
from games.rules.draft import Draft
from games.rules.game import View
from games.rules.moves import Move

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
    graph_note: "Words" = ""
    deck_note: "Words" = ""  # on the proof's page
    stylesheet = ""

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

    def course(self, view: V) -> list[Standing]:
        """The totals after each scored hand."""
        by_seat = map(accumulate, zip(*view.result.sheet, strict=True))
        return [Standing(totals, totals) for totals in zip(*by_seat, strict=True)]

    def chosen_from(self, view: V) -> Cards:
        """The hand that a review shows a decision in."""
        return view.hand

    def melds_in(self, move: Move, view: V) -> Iterable[Cards]:
        """The cards to picture beside a move's words."""
        return ()

    def tip_for_draft(self, view: V, draft: Draft) -> Tip | None:
        """The hint while cards lie in a draft, which the bots know nothing of."""
        return None


BOARDS: Mapping[str, Board[Any]] = Parts("tables", "board", "BOARD")


def spoken(params: dict[str, Any]) -> dict[str, Any]:
    """Cards and suits by name, in place of the record's notation."""
    namers = {"card": card_name, "taken": card_name, "suit": suit_name}
    return {key: namers[key](value) if key in namers else value for key, value in params.items()}
