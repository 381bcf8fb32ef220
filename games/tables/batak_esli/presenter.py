"""The table of Eşli Batak: two teams, and an open hand that the declarer plays."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from games.matches.scene import Scene
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import card_faces, joined, partial
from games.matches.table.presenter import Difference, is_on_turn, place_of
from games.matches.table.words import in_third_person
from games.rules.batak.hand import Line
from games.rules.batak_esli.game import RULES, EsliView
from games.rules.seats import partner_of
from games.rules.setup import Options
from games.tables.batak import felt
from games.tables.batak.presenter import BatakPresenter
from games.tables.batak.sheet import Side, Yazboz, taken
from games.tables.batak.words import REFUSALS


class TeamYazboz(Yazboz):
    legend = gettext_lazy(
        "Under the declaring team's score: trump, and tricks taken / bid. The higher total wins."
    )

    def verdict(self, line: Line, side: Side, options: Options) -> str:
        if line.declarer not in side and taken(line.won, side) and line.scores[side[0]] < 0:
            words = _("Took one trick of the two needed, and loses the bid of %(bid)s.")
            return words % {"bid": line.bid}
        return super().verdict(line, side, options)


class EsliPresenter(BatakPresenter[EsliView]):
    about = gettext_lazy("Two against two. The declarer plays their partner's open hand too.")
    fan = ("KS", "QS", "KH", "QH")
    differences = (
        Difference(
            ("AS", "KS", "AH", "KH"),
            gettext_lazy("Two against two"),
            gettext_lazy(
                "The player opposite is your partner. Your tricks are added up, and you both "
                "write the same score."
            ),
        ),
        Difference(
            ("8S", "9S", "TS"),
            gettext_lazy("The auction starts at 8"),
            gettext_lazy(
                "You bid for the two of you. If all four pass, the dealer's team plays for 7."
            ),
        ),
        Difference(
            ("QD", "JD", "7D", "4C", "2C"),
            gettext_lazy("One hand lies open"),
            gettext_lazy(
                "Once trump is named, the declarer's partner lays their cards face up, and the "
                "declarer plays both hands."
            ),
        ),
    )
    refusals = REFUSALS | {
        "declarer_plays": gettext_lazy("Your partner plays both of your team's hands."),
        "other_hand": gettext_lazy("This card must come from your team's other hand."),
    }
    yazboz_type = TeamYazboz

    def regions(self, scene: Scene[EsliView]) -> dict[str, SafeString]:
        return super().regions(scene) | {"open_hand": _open_hand(scene)}

    def standing(self, view: EsliView, seat: int) -> SafeString:
        if view.contract is None:
            return super().standing(view, seat)
        side = (seat, partner_of(seat))
        won, declares = taken(view.won, side), view.contract.declarer in side
        bid, short = view.contract.bid if declares else None, won < view.options.defence
        return partial("batak/_tricks", won=won, bid=bid, short=short)

    def prompt(self, scene: Scene[EsliView]) -> str:
        view = scene.view
        if view.chooser != scene.seat:
            return super().prompt(scene)
        if view.mover == scene.seat:
            return _("Your turn: play from your own hand")
        return _("Your turn: play from your partner's hand")


def _open_hand(scene: Scene[EsliView]) -> SafeString:
    """The second hand that the viewer sees or, if theirs is the open one, why they wait."""
    view = scene.view
    if view.open_seat is None or view.chooser is None or view.phase != "play":
        return partial("batak-esli/_open_hand")
    if view.open_seat == scene.seat != view.chooser:
        name = in_third_person(scene.faces[view.chooser].name)
        return partial("batak-esli/_open_hand", played_by=name)
    plays = view.chooser == scene.seat
    owner = partner_of(view.chooser) if plays else view.open_seat
    cards = felt.fanned(view.cards_of(owner) or ())
    playable = view.playable if is_on_turn(scene) else ()
    return partial(
        "batak-esli/_open_hand",
        cards=joined(felt.button(each, each in playable) for each in cards)
        if plays
        else card_faces(cards),
        name=in_third_person(scene.faces[owner].name),
        place=place_of(scene, owner),
        is_open=owner == view.open_seat,
        is_due=owner == view.mover,
    )


PRESENTER = EsliPresenter(RULES)
