"""Yanık's yazboz, which explains each number on it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.live import Foul
from games.matches.scene import Scene
from games.matches.table.fragments import partial, per_language, render
from games.matches.table.presenter import Names, names_of
from games.matches.table.words import card_name
from games.rules.cards import JOKER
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


def regions(scene: Scene[YanikView]) -> dict[str, SafeString]:
    view = scene.view
    names, last = names_of(scene), view.result.finished
    scored = view.phase == "over" and not view.void
    fouled = any(view.fouls) and not view.void
    fouls = _fouls(scene.fouls, view.hand_number, view.fouls, names) if fouled else ()
    if scored:
        line = view.lines[-1]
        own = scene.seat is not None and line.finisher == scene.seat
        ending = _ending(line, names, last, view.stock_count, own, fouls)
    else:
        ending = partial("yanik/_ending", void=view.void, apart=view.options.apart, fouls=fouls)
    earlier = tuple(foul for foul in scene.fouls if foul.hand <= len(view.lines))
    sheet = _sheet(view.lines, view.result.totals, pot_of(view), names, last, earlier)
    return {"ending": ending, "sheet": sheet}


def pot_of(view: YanikView) -> int | None:
    """Hands that are played apart have no burns, and so no pot."""
    return None if view.options.apart else view.result.pot


@per_language(512)
def _ending(
    line: Line, names: Names, last: bool, stock: int, own: bool, fouls: tuple[str, ...]
) -> SafeString:
    finisher = None if line.finisher is None else names[line.finisher]
    seats = zip(names, _entries(line), strict=True)
    facts = {"finisher": finisher, "last": last, "stock": stock, "own": own, "fouls": fouls}
    return render("yanik/_ending", line=line, seats=seats, **facts)


@per_language(512)
def _sheet(
    lines: tuple[Line, ...],
    totals: BySeat,
    pot: int | None,
    names: Names,
    last: bool,
    made: tuple[Foul, ...],
) -> SafeString:
    numbered = list(enumerate(lines, start=1))
    rows = [_row(line, last and number == len(lines)) for number, line in numbered]
    fouls = [(number, _fouls(made, number, line.fouls, names)) for number, line in numbered]
    return render("yanik/_sheet", rows=rows, totals=totals, pot=pot, names=names, fouls=fouls)


@per_language(1024)
def _fouls(made: tuple[Foul, ...], hand: int, counts: BySeat, names: Names) -> tuple[str, ...]:
    """A phrase for each seat that fouled. Its earlier fouls in this hand were in void deals."""
    phrases = []
    for seat in SEATS:
        own = [foul for foul in made if (foul.hand, foul.seat) == (hand, seat)]
        if own and counts[seat]:
            phrases.append(f"{names[seat]}: {', '.join(map(_foul_words, own[-counts[seat] :]))}")
    return tuple(phrases)


def _foul_words(foul: Foul) -> str:
    if foul.card == JOKER:
        return _("discarded a joker")
    if foul.card:
        return _("discarded a card that fits (%(card)s)") % {"card": card_name(foul.card)}
    if foul.type == "open":
        return _("failed to open")
    return _("ran out of time while opening") if foul.by == "timeout" else _("gave up an opening")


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
