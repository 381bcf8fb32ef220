"""The table of İhaleli Batak. A relative overrides what it shows differently."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import partial, per_language
from games.matches.table.presenter import HouseRule, Presenter, is_on_turn, names_of
from games.matches.table.words import mean, percent, suit_name
from games.rules.batak.game import RULES, Batak
from games.rules.batak.options import target_of
from games.rules.batak.view import BatakView
from games.rules.cards import SUITS, Cards
from games.rules.setup import Options
from games.tables.batak import felt, house_rules
from games.tables.batak.lesson import FirstHand
from games.tables.batak.sheet import Yazboz
from games.tables.batak.words import GLOSSARY, REFUSALS

V = TypeVar("V", bound=BatakView)


class BatakPresenter(Presenter[V]):
    about = gettext_lazy("Win the auction, name the trump, and take the tricks that you promised.")
    fan: Cards = ("JS", "QH", "KC", "AS")
    refusals = REFUSALS
    glossary = GLOSSARY
    relative_of = RULES.name
    yazboz_type = Yazboz

    def __init__(self, rules: Batak) -> None:
        self.rules, self.yazboz = rules, self.yazboz_type(rules)

    def option_fields(self) -> dict[str, forms.Field]:
        return house_rules.option_fields(self.rules)

    def house_rules(self, options: Options) -> Iterator[HouseRule]:
        return house_rules.house_rules(options)

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        yield _("Bids made"), f"{statistics['bids_made']} / {statistics['bids_won']}"
        yield from self.hand_figures(statistics)

    def hand_figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        # Older matches have not counted these.
        if hands := statistics["hands_scored"]:
            yield _("Tricks a hand"), mean(statistics["tricks"], hands)
            yield _("Hands gone down"), percent(statistics["hands_lost"], hands)

    def regions(self, scene: Scene[V]) -> dict[str, SafeString]:
        view, names = scene.view, names_of(scene)
        return {
            "facts": partial("batak/_facts", trump=view.trump, target=target_of(view.options)),
            "trick": felt.current_trick(scene),
            "last_trick": felt.last_trick(scene, names),
            "choices": self.choices(view) if is_on_turn(scene) else partial("batak/_choices"),
            "hand": self.hand(scene),
            "ending": self.yazboz.ending(view.lines[-1], names, view.options, self.disclosed(view))
            if view.phase == "over"
            else partial("batak/_ending"),
            "sheet": self.yazboz.sheet(view.lines, view.result.totals, names, view.options),
        }

    def hand(self, scene: Scene[V]) -> SafeString:
        return felt.hand(scene.view.hand, scene.view.playable if is_on_turn(scene) else ())

    def choices(self, view: V) -> SafeString:
        """The buttons of the viewer, who is on turn."""
        if view.phase == "auction":
            bids = range(self.rules.auction.lowest, self.rules.auction.highest + 1)
            return partial("batak/_choices", bids=bids, lowest=self.rules.open_bids(view).start)
        if view.phase == "trump":
            return partial("batak/_choices", suits=SUITS)
        return partial("batak/_choices", claim=self.rules.may_claim(view))

    def disclosed(self, view: V) -> SafeString:
        """What else the yazboz shows of a hand that is over."""
        return SafeString()

    def detail(self, scene: Scene[V], seat: int) -> SafeString:
        view = scene.view
        return _detail(view.result.totals[seat], self.standing(view, seat))

    def standing(self, view: V, seat: int) -> SafeString:
        """How the hand goes for a seat: its last call, and then its tricks."""
        if view.contract is None:
            calls = [call.tricks or "pass" for call in view.calls if call.seat == seat]
            return partial("batak/_call", call=calls[-1] if calls else None)
        bid = view.contract.bid if view.contract.declarer == seat else None
        return partial("batak/_tricks", won=view.won[seat], bid=bid)

    def prompt(self, scene: Scene[V]) -> str:
        if scene.view.phase == "auction":
            return _("Your turn: bid or pass")
        if scene.view.phase == "trump":
            return _("Your turn: name trump")
        return _("Your turn: play a card")

    def tell(self, scene: Scene[V], move: Happening) -> str:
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
def _detail(total: int, standing: SafeString) -> SafeString:
    # Every bid and trick makes a new one. A template took 44 µs, against 7.
    detail = '<span class="detail">{}<span class="total">{} <b>{}</b></span></span>'
    return format_html(detail, standing, _("score"), total)


class IhaleliPresenter(BatakPresenter[BatakView]):
    lesson, relative_of = FirstHand(), ""


PRESENTER = IhaleliPresenter(RULES)
