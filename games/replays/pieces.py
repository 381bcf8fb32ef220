"""The values that the boards are made of."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.rules.cards import Card, Cards
from games.rules.moves import Move
from games.rules.seats import BySeat


class Shot(NamedTuple):
    """A moment with all hands. `view` is the mover's; as dealt, there is no move."""

    names: tuple[str, ...]
    held: tuple[Cards, ...]
    move: Move | None
    before: Any
    view: Any
    state: Any  # for cards that lie in no hand

    @property
    def mover(self) -> int | None:
        return self.move.seat if self.move else None


class Piece(NamedTuple):
    """A template with its context. Equal pieces are rendered and sent once."""

    template: str
    context: tuple[tuple[str, Hashable], ...]


class Standing(NamedTuple):
    """The totals that a hand ended on, and those that the next began from."""

    reached: BySeat
    carry_on: BySeat


class Known(NamedTuple):
    """What all had seen at some moment: by seat a name, its total and its notes; and the past."""

    seats: list[tuple[str, int, str]]
    history: Piece | None

    @property
    def history_html(self) -> str:
        return rendered(self.history) if self.history else ""


def rendered(part: Piece) -> SafeString:
    return SafeString(render_to_string(f"{part.template}.html", dict(part.context)).strip())


def piece(template: str, **context: Hashable) -> Piece:
    return Piece(template, tuple(context.items()))


def seat_piece(shot: Shot, seat: int, notes: list[str], fresh: Card | None = None) -> Piece:
    held = shot.held[seat]
    return piece(
        "replays/board/_seat",
        name=shot.names[seat],
        dealer=seat == shot.view.dealer,
        on_turn=seat == shot.view.turn,
        notes=" · ".join(notes),
        held=held,
        fresh=held.index(fresh) if fresh in held else None,
    )
