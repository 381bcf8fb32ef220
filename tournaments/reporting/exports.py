"""Standings and results as JSON, and as CSV for a Turkish Excel. docs/tournaments.md has both."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.names import fold
from tournaments.engine.scoring import RoundScores, Side, Sitting
from tournaments.engine.standings import Row
from tournaments.models import Entrant, Tournament
from tournaments.reporting.report import Report

SETTINGS = ("name", "game", "partners", "format", "duplicate", "hands", "cut", "rated", "phase")
# What Excel would take for a formula, a number, a date or a truth value.
NOT_KEPT_AS_TEXT = re.compile(
    r"[\W\d_]|(doğru|yanliş|true|false)$"
    r"|(oca|şub|mar|nis|may|haz|tem|ağu|eyl|eki|kas|ara|jan|feb|apr|ju[nl]|aug|sep|oct|nov|dec)"
    r"[^\W\d]{0,6}\W*\d[\W\d]*$"
)


class _Code(str):
    """The site's own letters and digits, which must come out exactly as they are."""


def as_json(tournament: Tournament, report: Report, *, with_codes: bool = True) -> dict[str, Any]:
    """Without codes, which are random, the same tournament always gives the same export."""
    side_at = {seat: side for side, seats in enumerate(tournament.sides) for seat in seats}
    return {
        **{name: getattr(tournament, name) for name in SETTINGS},
        "partners": tournament.in_pairs,
        **tournament.house_rules,
        "rounds": [
            [
                [table.sides[side_at[seat]].name for seat in sorted(side_at)]
                for table in round_.tables
            ]
            for round_ in report.rounds
        ],
        "results": [
            _result(round_, table) | ({"match": table.code or None} if with_codes else {})
            for round_ in report.rounds
            for table in round_.tables
        ],
        "standings": [_standing(row) for row in report.standings],
    } | (_with_real_cards(report) if tournament.real_cards else {})


def standings_csv(report: Report) -> str:
    head = [
        pgettext("tournament", "Rank"),
        pgettext("tournament", "Entrant"),
        pgettext("tournament", "State"),
        _("Matches played"),
        _("Knockout round reached"),
        _("Place at that table"),
        pgettext("export", "Points"),
        _("Opponents' mean"),
        pgettext("tournament", "Firsts"),
        pgettext("tournament", "Margin"),
        pgettext("tournament", "Lot"),
    ]
    rows = (_standing(row) | {"state": Entrant.State(row.state).label} for row in report.standings)
    return as_csv([head, *(row.values() for row in rows)])


def results_csv(report: Report) -> str:
    head = [
        pgettext("tournament", "Round"),
        pgettext("tournament", "Table"),
        pgettext("tournament", "Seat"),
        pgettext("tournament", "Entrant"),
        pgettext("export", "Score"),
        pgettext("tournament", "Place"),
        _("Hands won"),
        _("Matchpoints"),
        pgettext("export", "Points"),
        pgettext("tournament", "Remark"),
        _("Match code"),
    ]
    return as_csv([head, *_result_lines(report)])


def figure(number: float, decimal_mark: str) -> str:
    """To two decimals at most."""
    return f"{number:z.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)


def remark_on(table: Sitting, side: Side) -> str:
    """Whatever makes a side's place, or its going on, differ from what its score says."""
    remarks = [pgettext("tournament", "Void")] if table.void else []
    if side.forfeited:
        remarks.append(pgettext("tournament", "Forfeit"))
    elif not side.sat:
        remarks.append(_("Never sat down"))
    elif side.put_last:
        remarks.append(_("Put last by a ruling"))
    if side.left:
        remarks.append(str(Entrant.State(side.left).label))
    if side.called_up:
        remarks.append(_("Took a free place"))
    elif side.passed_over and not remarks:
        remarks.append(_("Did not go on at the draw"))
    return ", ".join(remarks)


def _with_real_cards(report: Report) -> dict[str, Any]:
    byes = [[side.name for side in round_.byes] for round_ in report.rounds]
    return {"real_cards": True, "byes": byes}


def _standing(row: Row) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "name": row.name,
        "state": row.state,
        "played": row.played,
        "knockout_round": row.reached or None,
        "knockout_place": row.table_place or None,
        "points": row.points,
        "opponents": row.opponents,
        "firsts": row.firsts,
        "margin": row.margin,
        "lot": row.lot,
    }


def _result(round_: RoundScores, table: Sitting) -> dict[str, Any]:
    return {
        "round": round_.number,
        "table": table.number,
        "knockout": round_.knockout,
        "ended": table.ended,
        "void": table.void,
        "sides": [
            {"name": side.name, "absent": side.absent, "through": side.through}
            | _scores(table, side)
            for side in table.sides
        ],
    }


def _scores(table: Sitting, side: Side) -> dict[str, Any]:
    scores = {
        "total": side.total,
        "place": side.place or None,
        "hands_won": side.hands_won,
        "matchpoints": side.matchpoints,
        "points": round(side.points, 2) if side.entrant else None,
    }
    return scores if table.scored else dict.fromkeys(scores)


def _result_lines(report: Report) -> Iterator[list[Any]]:
    for round_ in report.rounds:
        for table in round_.tables:
            for seat, side in enumerate(table.sides, 1):
                who = side.name or (_("Fill-in") if table.pad else _("Filler bot"))
                after = [*_scores(table, side).values(), remark_on(table, side), _Code(table.code)]
                yield [round_.number, table.number, seat, who, *after]
        for side in round_.byes:
            unscored = [None, None, None, None]
            yield [round_.number, None, None, side.name, *unscored, side.points, _("Bye"), None]


def as_csv(lines: Iterable[Iterable[Any]]) -> str:
    """The mark tells Excel that this is UTF-8. In Turkey ; parts cells and , parts decimals."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_cell, line) for line in lines)
    return "\ufeff" + text.getvalue()


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, _Code):
        return value
    if isinstance(value, int | float):
        return figure(value, ",")
    return f"'{value}" if NOT_KEPT_AS_TEXT.match(fold(str(value))) else str(value)
