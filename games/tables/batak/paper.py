"""Batak on the yazboz for real cards."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.rules.batak.paper import PAPER, ContractPaper
from games.rules.game import AnyGame
from games.rules.seats import Sides
from games.rules.setup import Options
from games.rules.sheet import Sheet
from games.scorepads.layout import Layout, Line, Question, Remark


class TrickLayout(Layout):
    refusals = {
        "no_such_seat": _("Choose who won the auction."),
        "impossible_bid": _("%(bid)s cannot be bid: a bid is from %(lowest)s to %(highest)s."),
        "wrong_tricks": _("The tricks add up to %(sum)s, and a hand has %(total)s."),
        "partners_differ": _("Partners write the same total."),
    }

    def columns(self, rules: AnyGame, options: Options) -> Sides:
        return rules.sides(options)

    def tricks_question(self, total: int) -> Question:
        return Question(
            "tricks",
            pgettext("yazboz", "Tricks taken"),
            range(total + 1),
            is_list=True,
            total=total,
            wrong_total=self.refusals["wrong_tricks"],
        )


class ContractLayout(TrickLayout):
    def __init__(self, paper: ContractPaper) -> None:
        self.paper = paper

    def questions(self, options: Options) -> list[Question]:
        return [
            Question("declarer", pgettext("yazboz", "Declarer")),
            Question("bid", pgettext("yazboz", "Bid"), self.paper.bids),
            self.tricks_question(self.paper.rules.tricks),
        ]

    def remark(self, line: Line, sheet: Sheet, column: tuple[int, ...]) -> Remark:
        is_down = sheet.hands[-1][column[0]] < 0
        if line["declarer"] not in column:
            return Remark(pgettext("yazboz", "went down"), is_bad=True) if is_down else Remark()
        words = _("bid %(bid)d, down") if is_down else _("bid %(bid)d")
        return Remark(words % line, is_down)


LAYOUT = ContractLayout(PAPER)
