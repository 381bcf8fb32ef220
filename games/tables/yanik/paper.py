"""Yanık on the yazboz for real cards."""

from django.utils.translation import gettext as _

from games.rules.setup import Options
from games.rules.sheet import Sheet
from games.scorepads.layout import Layout, Line, Question, Remark

MOST_PENALTY = 9999


class YanikLayout(Layout):
    has_pot = True
    idle_options = ("fouls",)

    def questions(self, options: Options) -> list[Question]:
        return [Question("penalties", _("Penalty"), range(MOST_PENALTY + 1), is_list=True)]

    def remark(self, line: Line, sheet: Sheet, column: tuple[int, ...]) -> Remark:
        return Remark(_("burned"), is_bad=True) if column[0] in sheet.burned_last else Remark()


LAYOUT = YanikLayout()
