"""The table of İhaleli Batak."""

from collections.abc import Iterator, Mapping

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table import fragments
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import card_face, joined, partial, per_language, render
from games.matches.table.presenter import Names, Presenter, is_on_turn, names_of, place_of
from games.matches.table.words import card_name, suit_name
from games.rules.batak.auction import HIGHEST_BID, LOWEST_BID, lowest_open_bid
from games.rules.batak.hand import Line
from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.cards import RANKS, SUITS, Card, Cards
from games.rules.seats import BySeat, after
from games.tables.batak.words import REFUSALS

# Black and red take turns, so that neighbouring suits are told apart at a glance.
_FAN = [rank + suit for suit in "SHCD" for rank in RANKS]


class BatakPresenter(Presenter[BatakView]):
    about = gettext_lazy("Win the auction, name the trump, and take the tricks that you promised.")
    fan = ("JS", "QH", "KC", "AS")
    refusals = REFUSALS

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        yield _("Bids made"), f"{statistics['bids_made']} / {statistics['bids_won']}"

    def regions(self, scene: Scene[BatakView]) -> dict[str, SafeString]:
        view = scene.view
        names = names_of(scene)
        playable = view.playable if is_on_turn(scene) else ()
        ended = view.lines[-1] if view.phase == "over" else None
        return {
            "facts": partial("batak/_facts", trump=view.trump),
            "trick": _current_trick(scene),
            "last_trick": _last_trick(scene, names),
            "choices": _choices(scene),
            "hand": _hand(view.hand, playable),
            "ending": _ending(ended, names if ended else ()),
            "sheet": _sheet(view.lines, view.result.totals, names),
        }

    def detail(self, scene: Scene[BatakView], seat: int) -> SafeString:
        view = scene.view
        total = view.result.totals[seat]
        if view.contract is None:
            calls = [call.tricks or "pass" for call in view.calls if call.seat == seat]
            return _detail(total, partial("batak/_call", call=calls[-1] if calls else None))
        bid = view.contract.bid if view.contract.declarer == seat else None
        return _detail(total, partial("batak/_tricks", won=view.won[seat], bid=bid))

    def prompt(self, scene: Scene[BatakView]) -> str:
        if scene.view.phase == "auction":
            return _("Your turn: bid or pass")
        if scene.view.phase == "trump":
            return _("Your turn: name trump")
        return _("Your turn: play a card")

    def tell(self, scene: Scene[BatakView], move: Happening) -> str:
        view = scene.view
        if move.type == "play":
            return _("%(name)s played the %(card)s.")
        if move.type == "pass":
            return _("%(name)s passed.")
        if move.type == "trump":
            return _("%%(name)s named trump: %(suit)s.") % {"suit": suit_name(view.trump or "")}
        bid = max(call.tricks or 0 for call in view.calls if call.seat == move.seat)
        return _("%%(name)s bid %(bid)d.") % {"bid": bid}


@per_language(4096)
def _hand(held: Cards, playable: Cards) -> SafeString:
    return fragments.hand(_button(card, card in playable) for card in sorted(held, key=_FAN.index))


@per_language(256)
def _button(card: Card, playable: bool) -> SafeString:
    return fragments.card_button(card, card_name(card), "" if playable else " disabled")


@per_language(4096)
def _detail(total: int, standing: SafeString) -> SafeString:
    # Every bid and trick makes a new one. A template took 44 µs, against 7.
    detail = '<span class="detail">{}<span class="total"><b>{}</b> {}</span></span>'
    return format_html(detail, standing, total, _("pts"))


def _current_trick(scene: Scene[BatakView]) -> SafeString:
    # For each viewer at every move. A template took 100 µs, against 3.
    trick = scene.view.trick
    cards = joined(_played(trick, place_of(scene, trick.leader))) if trick else ""
    return SafeString(f'<div id="trick" class="trick">{cards}</div>')


def _last_trick(scene: Scene[BatakView], names: Names) -> SafeString:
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
    led_from, won_at = (after(each, -(seat or 0)) for each in (trick.leader, winner))
    return SafeString(
        f'<div id="last_trick" data-number="{number}" data-winner="{won_at}">'
        f'<div class="trick">{joined(_played(trick, led_from, won_at))}</div>'
        f"{_taken_by(names[winner], winner == seat)}</div>"
    )


def _played(trick: Trick, led_from: int, won_at: int | None = None) -> Iterator[SafeString]:
    for steps, card in enumerate(trick.cards):
        place = after(led_from, steps)
        kind = "played winning" if place == won_at else "played"
        yield SafeString(f'<span class="{kind}" data-from="{place}">{card_face(card)}</span>')


@per_language(1024)
def _taken_by(name: str, viewer: bool) -> SafeString:
    text = _("You took the trick.") if viewer else _("%(name)s took the trick.") % {"name": name}
    return render("batak/_taken_by", text=text)


def _choices(scene: Scene[BatakView]) -> SafeString:
    view = scene.view
    if is_on_turn(scene) and view.phase == "auction":
        bids = range(LOWEST_BID, HIGHEST_BID + 1)
        return partial("batak/_choices", bids=bids, lowest=lowest_open_bid(view.calls))
    if is_on_turn(scene) and view.phase == "trump":
        return partial("batak/_choices", suits=SUITS)
    return partial("batak/_choices")


@per_language(512)
def _ending(line: Line | None, names: Names) -> SafeString:
    seats = zip(names, line.won, line.scores, strict=True) if line else ()
    return render("batak/_ending", line=line, seats=seats)


@per_language(512)
def _sheet(lines: tuple[Line, ...], totals: BySeat, names: Names) -> SafeString:
    return render("batak/_sheet", rows=map(_row, lines), totals=totals, names=names)


@per_language(4096)
def _row(line: Line) -> SafeString:
    return render("batak/_row", line=line, seats=zip(line.won, line.scores, strict=True))


PRESENTER = BatakPresenter()
