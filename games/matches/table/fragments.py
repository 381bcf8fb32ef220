"""Cached pieces of HTML. Every seat is rendered for every move, so little is rendered twice."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.matches.table.words import card_name, rank_index, suit_name
from games.rules.cards import JOKER, Card

P = ParamSpec("P")
T = TypeVar("T")

_language = ContextVar("language", default="")


@contextmanager
def in_one_language() -> Iterator[None]:
    """Asking Django for the language costs several times what a cached fragment does."""
    token = _language.set(get_language())
    try:
        yield
    finally:
        _language.reset(token)


def per_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` whose key includes the active language."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached: Callable[..., T] = lru_cache(size)(lambda _key, *args, **kw: function(*args, **kw))

        @wraps(function)
        def lookup(*args: P.args, **named: P.kwargs) -> T:
            return cached(_language.get() or get_language(), *args, **named)

        return lookup

    return decorate


# For the sentences that every move needs. Imported as `_`, so that bin/messages finds them.
cached_gettext = per_language(1024)(gettext)


def render(template: str, **context: object) -> SafeString:
    """A template without its indentation."""
    lines = render_to_string(f"{template}.html", context).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


@per_language(4096)
def partial(template: str, **context: Hashable) -> SafeString:
    return render(template, **context)


def joined(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


def _corner(card: Card) -> str:
    return "" if card == JOKER else rank_index(card)


@per_language(128)
def card_face(card: Card) -> SafeString:
    return render("matches/_card", card=card, label=card_name(card), corner=_corner(card))


def card_faces(cards: Iterable[Card]) -> SafeString:
    return joined(map(card_face, cards))


def suit_sign(suit: str) -> SafeString:
    return partial("matches/_suit", suit=suit, label=suit_name(suit))


def card_button(card: Card, label: str, attributes: str = "") -> SafeString:
    """A card in the viewer's hand. `attributes` is trusted."""
    facts = {"label": label, "corner": _corner(card), "attributes": SafeString(attributes)}
    return render("matches/_card_button", card=card, **facts)


def hand(buttons: Iterable[SafeString]) -> SafeString:
    # At nearly every move. A template took 21 µs, against 0.4.
    return SafeString(f'<div id="hand" class="hand">{joined(buttons)}</div>')
