"""The yazboz of a Batak table. It has a column for each side, which is mostly one seat."""

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.matches.table.fragments import partial, per_language, render
from games.matches.table.presenter import Names
from games.rules.batak.game import Batak
from games.rules.batak.hand import Line
from games.rules.batak.options import target_of
from games.rules.seats import BySeat
from games.rules.setup import Options

Side = tuple[int, ...]


class Yazboz:
    """For a game with a declarer."""

    legend = gettext_lazy(
        "Under the declarer's score: trump, and tricks taken / bid. The highest total wins."
    )

    def __init__(self, rules: Batak) -> None:
        self.rules = rules

    def verdict(self, line: Line, side: Side, options: Options) -> str:
        """Why a side wrote what it did."""
        facts = {"bid": line.bid, "won": taken(line.won, side)}
        if line.declarer not in side:
            if facts["won"]:
                return _("Tricks taken: %(won)s.") % facts
            return _("Took no trick, and loses the bid of %(bid)s.") % facts
        if line.scores[side[0]] > 0:
            return _("Bid %(bid)s and took %(won)s: made it.") % facts
        return _("Bid %(bid)s and took %(won)s: went down.") % facts

    def note(self, line: Line, side: Side) -> SafeString:
        """The same in short, under the score."""
        won, score = taken(line.won, side), line.scores[side[0]]
        if line.declarer in side:
            return partial("batak/_note", trump=line.trump, won=won, bid=line.bid)
        return partial("batak/_note", won=won, short=score < 0)

    @per_language(512)
    def ending(self, line: Line, names: Names, options: Options, more: SafeString) -> SafeString:
        sides = [
            (
                " + ".join(names[seat] for seat in side),
                self.verdict(line, side, options),
                line.scores[side[0]],
                side,
            )
            for side in self.rules.sides(options)
        ]
        return render("batak/_ending", line=line, sides=sides, more=more)

    @per_language(512)
    def sheet(
        self, lines: tuple[Line, ...], totals: BySeat, names: Names, options: Options
    ) -> SafeString:
        sides, target = self.rules.sides(options), target_of(options)
        return render(
            "batak/_sheet",
            rows=[self._row(line, sides) for line in lines],
            totals=[self.rules.side_total(totals, side) for side in sides],
            names=[_heading(names, side) for side in sides],
            legend=self.legend,
            target=target,
            reached=bool(lines and target and max(totals) >= target),
        )

    @per_language(4096)
    def _row(self, line: Line, sides: tuple[Side, ...]) -> SafeString:
        cells = [(line.scores[side[0]], self.note(line, side)) for side in sides]
        return render("batak/_row", cells=cells)


def taken(won: BySeat, side: Side) -> int:
    return sum(won[seat] for seat in side)


def _heading(names: Names, side: Side) -> SafeString:
    return format_html_join(SafeString("<br>"), "{}", ((names[seat],) for seat in side))
