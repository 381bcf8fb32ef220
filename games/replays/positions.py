"""A decision set out to be made again, from what its player knew. Puzzles are shown so too."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.matches.table.refusals import explain
from games.replays.boards import BOARDS, Tip
from games.replays.pieces import Known
from games.rules import GAMES
from games.rules.cards import Card
from games.rules.game import AnyGame, View
from games.rules.moves import Move, cards_named, move_to_json
from games.rules.refusal import Refusal
from kagitoyna.core.errors import Refused


class Position(NamedTuple):
    view: View
    known: Known
    # Each card of the hand, with the move that a tap on it makes, if any.
    hand: list[tuple[Card, str]]
    # The other moves, in words.
    others: list[tuple[Tip, str]]
    # How many cards of the hand are to be ticked instead.
    picks: int


def position_of(view: View, names: Sequence[str], *also: Move) -> Position:
    """`also` are moves that must be on offer."""
    board = BOARDS[view.game]
    picks = board.picks(view)
    moves = [] if picks else sorted({*board.options(view), *also}, key=_order)
    tapped = {cards_named(move)[0]: move for move in moves if isinstance(move, board.tapped)}
    return Position(
        view=view,
        known=board.known(view, tuple(names)),
        hand=[(card, as_text(tapped.get(card))) for card in board.chosen_from(view)],
        others=[
            (board.named(move, view), as_text(move))
            for move in moves
            if not isinstance(move, board.tapped)
        ],
        picks=picks,
    )


def as_text(move: Move | None) -> str:
    return json.dumps(move_to_json(move), separators=(",", ":")) if move else ""


def chosen_move(sent: QueryDict, game: str, state: Any) -> Move:
    """The move of a position's form, if the rules allow it."""
    rules: AnyGame = GAMES[game]
    view = rules.view(state, rules.turn(state))
    try:
        if BOARDS[game].picks(view):
            move = BOARDS[game].picked(view, tuple(sent.getlist("card")))
        else:
            move = rules.parse_move(json.loads(sent.get("move", "")))
        rules.apply(state, move)
    except Refusal as refusal:
        raise Refused(explain(refusal)) from None
    except (ValueError, RecursionError):
        raise Refused(_("Choose a move first.")) from None
    return move


def _order(move: Move) -> tuple[str, int, str]:
    """One that tells nothing of which move was added."""
    return type(move).__name__, getattr(move, "tricks", 0), as_text(move)
