"""The cards on a Batak table: the viewer's hand, the trick being played, and the last one."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from games.matches.scene import Scene
from games.matches.table import fragments
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import card_face, joined, partial, per_language, render
from games.matches.table.presenter import Names, place_of
from games.matches.table.words import card_name
from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.cards import RANKS, Card, Cards, suit_of
from games.rules.seats import after

# Black and red take turns, so that neighbouring suits are told apart at a glance.
_FAN = [rank + suit for suit in "SHCD" for rank in RANKS]


def fanned(cards: Cards) -> list[Card]:
    return sorted(cards, key=_FAN.index)


@per_language(4096)
def hand(held: Cards, playable: Cards) -> SafeString:
    return fragments.hand(button(card, card in playable) for card in fanned(held))


@per_language(256)
def button(card: Card, playable: bool) -> SafeString:
    return fragments.card_button(card, card_name(card), "" if playable else " disabled")


def current_trick(scene: Scene[BatakView]) -> SafeString:
    # For each viewer at every move. A template took 100 µs, against 3.
    trick = scene.view.trick
    cards = joined(_played(trick, place_of(scene, trick.leader), scene.view.trump)) if trick else ""
    return SafeString(f'<div id="trick" class="trick">{cards}</div>')


def last_trick(scene: Scene[BatakView], names: Names) -> SafeString:
    view = scene.view
    if not view.tricks or view.trump is None:
        return partial("batak/_no_trick")
    return _whole_trick(view.tricks[-1], len(view.tricks), view.trump, scene.seat, names)


@per_language(4096)
def _whole_trick(
    trick: Trick, number: int, trump: str, seat: int | None, names: Names
) -> SafeString:
    # For each viewer after every trick, and as dear in a template as the current one.
    winner = trick.winner(trump)
    led_from, won_at = (after(each, -(seat or 0), trick.seats) for each in (trick.leader, winner))
    return SafeString(
        f'<div id="last_trick" data-number="{number}" data-winner="{won_at}">'
        f'<div class="trick">{joined(_played(trick, led_from, trump, won_at))}</div>'
        f"{_taken_by(names[winner], winner == seat)}</div>"
    )


def _played(
    trick: Trick, led_from: int, trump: str | None, won_at: int | None = None
) -> Iterator[SafeString]:
    for steps, card in enumerate(trick.cards):
        place = after(led_from, steps, trick.seats)
        kind = "played winning" if place == won_at else "played"
        kind += " cut" if suit_of(card) == trump != suit_of(trick.cards[0]) else ""
        yield SafeString(f'<span class="{kind}" data-from="{place}">{card_face(card)}</span>')


@per_language(1024)
def _taken_by(name: str, viewer: bool) -> SafeString:
    text = _("You took the trick.") if viewer else _("%(name)s took the trick.") % {"name": name}
    return render("batak/_taken_by", text=text)
