"""Moves in words: as something that happened, and as something to do."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext, gettext_noop

from games.matches.table.words import card_name, suit_name
from games.rules.cards import Cards
from games.rules.moves import (
    Bid,
    Collect,
    Discard,
    Draw,
    LayMeld,
    Layoff,
    Move,
    Open,
    Pass,
    Play,
    Swap,
    Take,
    Trump,
)

_DONE = {
    Bid: gettext_noop("%(name)s bid %(tricks)s."),
    Pass: gettext_noop("%(name)s passed."),
    Trump: gettext_noop("%(name)s named %(suit)s as trump."),
    Play: gettext_noop("%(name)s played the %(card)s."),
    Draw: gettext_noop("%(name)s drew the %(card)s from the stock."),
    Take: gettext_noop("%(name)s took the discard, the %(card)s."),
    Open: gettext_noop("%(name)s opened."),
    Collect: gettext_noop("%(name)s gave up an opening."),
    LayMeld: gettext_noop("%(name)s laid a new meld."),
    Layoff: gettext_noop("%(name)s laid off the %(card)s."),
    Swap: gettext_noop("%(name)s gave the %(card)s for a joker."),
    Discard: gettext_noop("%(name)s discarded the %(card)s."),
}
_TO_DO = {
    Bid: gettext_noop("Bid %(tricks)s."),
    Pass: gettext_noop("Pass."),
    Trump: gettext_noop("Name %(suit)s as trump."),
    Play: gettext_noop("Play the %(card)s."),
    Draw: gettext_noop("Draw from the stock."),
    Take: gettext_noop("Take the discard."),
    Open: gettext_noop("Open."),
    Collect: gettext_noop("Give up the opening."),
    LayMeld: gettext_noop("Lay a new meld."),
    Layoff: gettext_noop("Lay off the %(card)s."),
    Swap: gettext_noop("Give the %(card)s for a joker."),
    Discard: gettext_noop("Discard the %(card)s."),
}


def done(move: Move, name: str, **more: str) -> str:
    """A draw or a take needs the `card` that it brought."""
    return gettext(_DONE[type(move)]) % {"name": name, **spoken(_fields(move) | more)}


def to_do(move: Move) -> str:
    return gettext(_TO_DO[type(move)]) % spoken(_fields(move))


def spoken(params: dict[str, Any]) -> dict[str, Any]:
    """Cards and suits by name, in place of the record's notation."""
    namers = {"card": card_name, "taken": card_name, "suit": suit_name}
    return {key: namers[key](value) if key in namers else value for key, value in params.items()}


def melds_in(move: Move, view: Any) -> Iterable[Cards]:
    """The melds that a move lays or adds to, for a picture beside its words."""
    match move:
        case Open():
            return [meld.cards for meld in move.melds]
        case LayMeld():
            return [move.cards]
        case Layoff() | Swap():
            return [view.melds[move.meld].cards]
    return []


def _fields(move: Move) -> dict[str, Any]:
    return {field: getattr(move, field) for field in move.__struct_fields__}
