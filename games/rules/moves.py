"""The moves that any game may use, and their reading from and writing to JSON."""

import operator
from functools import cache, reduce
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import Cards, is_card
from games.rules.refusal import Refusal
from games.rules.seats import MOST_SEATS

MeldKind = Literal["run", "set", "pair"]
MOST_CARDS_NAMED = 106


class Meld(Struct, frozen=True):
    kind: MeldKind
    cards: Annotated[Cards, Meta(max_length=MOST_CARDS_NAMED)]


class Move(Struct, frozen=True, tag_field="type", tag=str.lower, omit_defaults=True):
    seat: Annotated[int, Meta(ge=0, le=MOST_SEATS - 1)]


class Bid(Move, frozen=True):
    tricks: int


class Pass(Move, frozen=True):
    pass


class Trump(Move, frozen=True):
    suit: Literal["S", "H", "D", "C"]


class Play(Move, frozen=True):
    card: str


class Bury(Move, frozen=True):
    cards: Annotated[Cards, Meta(max_length=MOST_CARDS_NAMED)]


class Draw(Move, frozen=True):
    pass


class Take(Move, frozen=True):
    pass


class Open(Move, frozen=True):
    melds: Annotated[tuple[Meld, ...], Meta(max_length=MOST_CARDS_NAMED)]


class Collect(Move, frozen=True):
    pass


class LayMeld(Move, frozen=True, tag="meld"):
    kind: MeldKind
    cards: Annotated[Cards, Meta(max_length=MOST_CARDS_NAMED)]


class Layoff(Move, frozen=True):
    meld: int
    card: str
    end: Literal["low", "high"] | None = None


class Swap(Move, frozen=True):
    meld: int
    card: str


class Discard(Move, frozen=True):
    card: str


_COMMON: tuple[type[Move], ...] = (
    *(Bid, Pass, Trump, Bury, Play),
    *(Draw, Take, Open, Collect, LayMeld, Layoff, Swap, Discard),
)


def type_of(move: Move | type[Move]) -> str:
    """The move's `type` in JSON."""
    return str(move.__struct_config__.tag)


@cache
def _any_of(own: tuple[type[Move], ...]) -> Any:
    """The common moves are read in every game, so that its rules can say `wrong_game`."""
    return reduce(operator.or_, {type_of(kind): kind for kind in (*_COMMON, *own)}.values())


def parse_move(data: object, own: tuple[type[Move], ...] = ()) -> Move:
    """The move that this JSON value stands for, or a `malformed` refusal naming the cause."""
    if isinstance(data, dict) and data.get("end") not in (None, "low", "high"):
        # `end` matters only to a joker on a run, which is then refused for the lack of it.
        data = {**data, "end": None}
    try:
        move: Move = msgspec.convert(data, _any_of(own))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("malformed", cause=_printable(str(error))) from None
    for card in cards_named(move):
        if not is_card(card):
            raise Refusal("malformed", cause=f"{card[:20]!a} is not a card")
    return move


def move_to_json(move: Move) -> dict[str, Any]:
    return {"seat": move.seat, **msgspec.json.decode(msgspec.json.encode(move))}


def cards_named(move: Move) -> Cards:
    """What a move has in its `card`, `cards` or `melds`."""
    if isinstance(move, Open):
        return tuple(card for meld in move.melds for card in meld.cards)
    return (move.card,) if hasattr(move, "card") else getattr(move, "cards", ())


def _printable(cause: str) -> str:
    return cause[:200].encode(errors="replace").decode()
