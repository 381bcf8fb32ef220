"""The table of Gömmeli Batak: three seats, the kitty and the burial."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table import fragments
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import partial, per_language
from games.matches.table.presenter import Difference, is_on_turn
from games.matches.table.words import card_name
from games.rules.batak_gommeli.game import KITTY, RULES, GommeliView
from games.rules.cards import Card
from games.tables.batak import felt
from games.tables.batak.presenter import BatakPresenter
from games.tables.batak.words import REFUSALS


class GommeliPresenter(BatakPresenter[GommeliView]):
    about = gettext_lazy("Batak for three. The declarer takes four more cards, and buries four.")
    fan = ("2C", "QD", "KS", "AH")
    differences = (
        Difference(
            ("KS", "QH", "JC"),
            gettext_lazy("Three players, 16 cards"),
            gettext_lazy("Each plays alone. The four cards left over lie face down: the kitty."),
        ),
        Difference(
            ("8H", "9H", "TH"),
            gettext_lazy("The auction starts at 8"),
            gettext_lazy("There are 16 tricks to take. If all three pass, the dealer plays for 7."),
        ),
        Difference(
            ("2C", "3D", "4D", "6C"),
            gettext_lazy("Take four, bury four"),
            gettext_lazy(
                "The declarer names trump, takes the kitty, and buries any four cards. Emptying a"
                " suit lets you trump it."
            ),
        ),
    )
    refusals = REFUSALS | {
        "must_bury": gettext_lazy("Bury four cards first."),
        "bury_four": gettext_lazy("You must bury exactly four different cards."),
    }

    def regions(self, scene: Scene[GommeliView]) -> dict[str, SafeString]:
        view = scene.view
        kitty = partial("batak-gommeli/_kitty", phase=view.phase, buried=view.buried)
        return super().regions(scene) | {"kitty": kitty}

    def hand(self, scene: Scene[GommeliView]) -> SafeString:
        view = scene.view
        if view.phase != "bury" or not is_on_turn(scene):
            return super().hand(scene)
        return fragments.hand(_to_pick(card, card in view.kitty) for card in felt.fanned(view.hand))

    def choices(self, view: GommeliView) -> SafeString:
        if view.phase == "bury":
            return partial("batak-gommeli/_burial", places=range(KITTY))
        return super().choices(view)

    def disclosed(self, view: GommeliView) -> SafeString:
        return partial("batak-gommeli/_disclosed", kitty=view.kitty, buried=view.buried)

    def prompt(self, scene: Scene[GommeliView]) -> str:
        if scene.view.phase == "bury":
            return _("Your turn: choose four cards to bury")
        return super().prompt(scene)

    def tell(self, scene: Scene[GommeliView], move: Happening) -> str:
        if move.type == "bury":
            return _("%(name)s buried four cards.")
        return super().tell(scene, move)


@per_language(256)
def _to_pick(card: Card, from_kitty: bool) -> SafeString:
    if not from_kitty:
        return felt.button(card, True)
    label = _("%(card)s, from the kitty") % {"card": card_name(card)}
    return fragments.card_button(card, label, " data-fresh")


PRESENTER = GommeliPresenter(RULES)
