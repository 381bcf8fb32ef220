"""Koz Maça on the yazboz for real cards."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules.batak_kozmaca.game import RULES
from games.rules.setup import Options
from games.rules.sheet import Sheet
from games.scorepads.layout import Line, Question, Remark
from games.tables.batak.paper import TrickLayout


class CallsLayout(TrickLayout):
    def questions(self, options: Options) -> list[Question]:
        calls = Question("calls", pgettext("yazboz", "Bid"), range(RULES.tricks + 1), is_list=True)
        return [calls, self.tricks_question(RULES.tricks)]

    def remark(self, line: Line, sheet: Sheet, column: tuple[int, ...]) -> Remark:
        (seat,) = column
        hand = {"said": line["calls"][seat], "took": line["tricks"][seat]}
        return Remark(_("said %(said)d, took %(took)d") % hand, sheet.hands[-1][seat] < 0)


LAYOUT = CallsLayout()
