"""The table of Koz Maça: each seat's tricks against what it said."""

from collections.abc import Iterator, Mapping

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from games.matches.live import Happening
from games.matches.scene import Scene
from games.matches.table.fragments import cached_gettext as _
from games.matches.table.fragments import partial
from games.matches.table.presenter import Difference
from games.rules.batak.hand import Line
from games.rules.batak_kozmaca.game import RULES, KozMacaView
from games.rules.setup import Options
from games.tables.batak.presenter import BatakPresenter
from games.tables.batak.sheet import Side, Yazboz
from games.tables.batak.words import REFUSALS


class CallsYazboz(Yazboz):
    legend = gettext_lazy("Under each score: tricks taken / said. The highest total wins.")

    def verdict(self, line: Line, side: Side, options: Options) -> str:
        (seat,) = side
        facts = {"bid": line.said[seat], "won": line.won[seat]}
        if facts["bid"] == facts["won"] == 0:
            return _("Said el almaz and took no trick.")
        if facts["bid"] == 0:
            return _("Said el almaz and took %(won)s: went down.") % facts
        if line.scores[seat] > 0:
            return _("Bid %(bid)s and took %(won)s: made it.") % facts
        if facts["won"] > facts["bid"]:
            return _("Bid %(bid)s and took %(won)s: too many, yan batar.") % facts
        return _("Bid %(bid)s and took %(won)s: went down.") % facts

    def note(self, line: Line, side: Side) -> SafeString:
        return partial("batak-kozmaca/_note", won=line.won[side[0]], said=line.said[side[0]])


class KozMacaPresenter(BatakPresenter[KozMacaView]):
    about = gettext_lazy("Spades are always trump. Say how many tricks you will take, and do so.")
    fan = ("JS", "QS", "KS", "AS")
    differences = (
        Difference(
            ("AS", "KS", "QS"),
            gettext_lazy("Spades are always trump"),
            gettext_lazy(
                "There is no auction. Each player says once how many tricks they will take."
            ),
        ),
        Difference(
            ("TH", "TC", "TD"),
            gettext_lazy("Ten for each trick said"),
            gettext_lazy(
                "Take fewer, and you lose as much. Three tricks too many sink you too: yan batar."
            ),
        ),
        Difference(
            ("2H", "3C", "4D"),
            gettext_lazy("El almaz"),
            gettext_lazy(
                "Say that you will take no trick at all. It wins 50 if you take none, and loses "
                "50 if you do."
            ),
        ),
    )
    refusals = REFUSALS | {
        "must_call": gettext_lazy("There is no pass: first say how many tricks you will take."),
        "call_out_of_range": gettext_lazy("Say from 0, el almaz, to %(highest)s tricks."),
        "called_already": gettext_lazy("Each player says their tricks only once: play a card."),
        "trump_is_fixed": gettext_lazy("Spades are always trump."),
    }
    yazboz_type = CallsYazboz

    def figures(self, statistics: Mapping[str, int]) -> Iterator[tuple[str, str]]:
        yield _("Calls made"), f"{statistics['calls_made']} / {statistics['calls']}"
        yield _("El almaz made"), f"{statistics['nils_made']} / {statistics['nils']}"
        yield from self.hand_figures(statistics)

    def choices(self, view: KozMacaView) -> SafeString:
        if view.phase == "auction":
            return partial("batak-kozmaca/_calls", calls=self.rules.open_bids(view)[1:])
        return super().choices(view)

    def standing(self, view: KozMacaView, seat: int) -> SafeString:
        said, won = view.said[seat], view.won[seat]
        return partial("batak-kozmaca/_standing", said=said, won=won, outlook=outlook(view, seat))

    def prompt(self, scene: Scene[KozMacaView]) -> str:
        view = scene.view
        if view.phase == "auction":
            return _("Your turn: say how many tricks you will take")
        if view.turn is not None and outlook(view, view.turn) == "brink":
            return _("Your turn: one more trick and it is yan batar")
        return super().prompt(scene)

    def tell(self, scene: Scene[KozMacaView], move: Happening) -> str:
        if move.type == "bid" and scene.view.said[move.seat or 0] == 0:
            return _("%(name)s said el almaz.")
        return super().tell(scene, move)


def outlook(view: KozMacaView, seat: int) -> str:
    """Where a seat stands with its call. At the `brink`, one more trick is yan batar."""
    said, won, left = view.said[seat], view.won[seat], RULES.tricks - len(view.tricks)
    if said is None or view.phase == "auction":
        return "said"
    if said == 0:
        return "down" if won else "made"
    if won < said:
        return "down" if won + left < said else "short"
    over = view.options.over
    if over and won - said >= over:
        return "over"
    return "brink" if left and won - said == over - 1 else "made"


PRESENTER = KozMacaPresenter(RULES)
