"""Yanık's yazboz, which explains each number on it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.scene import Scene
from games.matches.table.fragments import partial, per_language, render
from games.matches.table.presenter import Names, names_of
from games.rules.seats import SEATS, BySeat
from games.rules.yanik.scoring import Line
from games.rules.yanik.values import FOUL_COST
from games.rules.yanik.view import YanikView

TIMES = "\N{MULTIPLICATION SIGN}"


class Entry(NamedTuple):
    """One seat's part of a line."""

    score: int
    sum: str
    reasons: str
    finished: bool
    reached: int
    burned: bool
    carry_on: int


def regions(scene: Scene) -> dict[str, SafeString]:
    view: YanikView = scene.view
    names, last = names_of(scene), view.result.finished
    if view.phase == "over" and not view.void:
        line = view.lines[-1]
        own = scene.seat is not None and line.finisher == scene.seat
        ending = _ending(line, names, last, view.stock_count, own)
    else:
        ending = partial("yanik/_ending", void=view.void)
    sheet = _sheet(view.lines, view.result.totals, view.result.pot, names, last)
    return {"ending": ending, "sheet": sheet}


@per_language(512)
def _ending(line: Line, names: Names, last: bool, stock: int, own: bool) -> SafeString:
    finisher = None if line.finisher is None else names[line.finisher]
    seats = zip(names, _entries(line), strict=True)
    return render(
        "yanik/_ending", line=line, finisher=finisher, seats=seats, last=last, stock=stock, own=own
    )


@per_language(512)
def _sheet(
    lines: tuple[Line, ...], totals: BySeat, pot: int, names: Names, last: bool
) -> SafeString:
    rows = [_row(line, last and number == len(lines)) for number, line in enumerate(lines, start=1)]
    return render("yanik/_sheet", rows=rows, totals=totals, pot=pot, names=names)


@per_language(4096)
def _row(line: Line, last: bool) -> SafeString:
    return render("yanik/_row", entries=_entries(line), last=last)


def _entries(line: Line) -> list[Entry]:
    return [
        Entry(
            score=line.scores[seat],
            sum=_sum(line, seat),
            reasons=" · ".join(_reasons(line, seat)),
            finished=seat == line.finisher,
            reached=line.reached[seat],
            burned=line.burned(seat),
            carry_on=line.carry_on[seat],
        )
        for seat in SEATS
    ]


def _sum(line: Line, seat: int) -> str:
    """How the score adds up, unless it is just the cards."""
    if seat == line.spared:
        return _("partner went out")
    value, doubling, fouls = line.cards_value[seat], line.doubling[seat], line.fouls[seat]
    doubled = f"{TIMES}{doubling}" if doubling > 1 and value else ""
    fouled = f"+{fouls * FOUL_COST}" if fouls else ""
    return f"{value}{doubled}{fouled}" if doubled or fouled else ""


def _reasons(line: Line, seat: int) -> Iterator[str]:
    if seat == line.spared:
        yield _("partner went out")
        return
    if seat == line.finisher:
        yield _("went out")
    else:
        yield _("cards left: %(value)d") % {"value": line.cards_value[seat]}
        doublings = (
            (line.opened[seat] == "pairs", _("opened with pairs")),
            (
                line.finisher is not None and line.opened[line.finisher] == "pairs",
                _("pairs finish"),
            ),
            (line.joker_finish, _("joker finish")),
        )
        yield from (f"{why} {TIMES}2" for applies, why in doublings if applies)
    if fouls := line.fouls[seat]:
        yield _("fouls +%(cost)d") % {"cost": fouls * FOUL_COST}
