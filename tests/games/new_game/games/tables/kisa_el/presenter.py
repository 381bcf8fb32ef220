from collections.abc import Iterator, Mapping

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from games.rules.kisa_el.game import KisaElOptions, KisaElView

from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table import fragments
from games.matches.table.fragments import joined, partial, render
from games.matches.table.presenter import HouseRule, Presenter, is_on_turn, names_of
from games.matches.table.words import card_name
from games.rules.cards import Cards
from games.rules.setup import Options


class KisaElPresenter(Presenter[KisaElView]):
    about = gettext_lazy("Bury a card, and take as few tricks as you can.")
    fan = ("QS", "KH", "AD")
    refusals = {"out_of_phase": gettext_lazy("First everyone buries a card, then you play.")}

    def option_fields(self) -> dict[str, forms.Field]:
        return {"dear_last": forms.BooleanField(label=_("The last trick counts twice"))}

    def house_rules(self, options: Options) -> Iterator[HouseRule]:
        if isinstance(options, KisaElOptions) and options.dear_last:
            yield HouseRule("×2", _("The last trick counts twice"))

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        yield _("Hands without a trick"), str(statistics["clean_hands"])

    def regions(self, scene: Scene[KisaElView]) -> dict[str, SafeString]:
        view, deciding = scene.view, is_on_turn(scene)
        own = view.mover == scene.seat
        rows = [partial("kisa-el/_row", line=line) for line in view.result.sheet]
        totals, names = view.result.totals, names_of(scene)
        return {
            "hand": fragments.hand(_buttons(view.hand, deciding and own)),
            "middle": partial(
                "kisa-el/_middle",
                trick=view.trick,
                open_hand=joined(_buttons(view.open_hand, deciding and not own)),
            ),
            "ending": partial("matches/_no_region", name="ending"),
            "sheet": render("matches/_sheet", rows=rows, totals=totals, names=names),
        }

    def detail(self, scene: Scene[KisaElView], seat: int) -> SafeString:
        return partial("kisa-el/_detail", won=scene.view.won[seat])

    def prompt(self, scene: Scene[KisaElView]) -> str:
        if scene.view.phase == "bury":
            return _("Your turn: bury a card")
        if scene.view.mover != scene.seat:
            return _("Your turn: play from the open hand")
        return _("Your turn: play a card")

    def tell(self, scene: Scene[KisaElView], move: Happening) -> str:
        if move.type == "bury":
            return _("%(name)s buried a card.")
        return _("%(name)s played the %(card)s.")


def _buttons(cards: Cards, playable: bool) -> Iterator[SafeString]:
    for card in cards:
        yield fragments.card_button(card, card_name(card), "" if playable else " disabled")


PRESENTER = KisaElPresenter()
