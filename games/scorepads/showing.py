"""A pad as its page, its preview and its picture show it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.matches.table.words import signed
from games.scorepads.layout import LAYOUTS, Line, Remark
from games.scorepads.models import Pad
from kagitoyna.core.pictures import Picture


class Cell(NamedTuple):
    score: str
    total: str
    remark: Remark


class Row(NamedTuple):
    number: int
    cells: list[Cell]


class Column(NamedTuple):
    names: list[str]
    total: str
    burns: int
    leads: bool


class Standing(NamedTuple):
    place: int
    rank: int
    name: str
    total: str
    points: str


class Correction(NamedTuple):
    at: datetime
    hand: int
    was: str
    now: str


class Shown:
    def __init__(self, pad: Pad) -> None:
        self.pad, self.rules, self.options = pad, pad.rules, pad.options
        self.layout, self.sheets = LAYOUTS[pad.game], pad.sheets()
        self.sheet = self.sheets[-1]
        self.seats_of_columns = self.layout.columns(self.rules, self.options)
        self.questions = self.layout.questions(self.options)

    def rows(self) -> Iterator[Row]:
        for number, (line, sheet) in enumerate(zip(self.pad.lines, self.sheets[1:], strict=True)):
            cells = [
                Cell(
                    _figure(sheet.hands[-1][column[0]]),
                    _figure(sheet.totals[column[0]]),
                    self.layout.remark(line, sheet, column),
                )
                for column in self.seats_of_columns
            ]
            yield Row(number, cells)

    @cached_property
    def columns(self) -> list[Column]:
        ranks = self._ranks()
        is_open_race = len(set(ranks.values())) > 1
        return [
            Column(
                names=[self.pad.names[seat] for seat in column],
                total=_figure(self.sheet.totals[column[0]]),
                burns=self.sheet.burns_by_seat[column[0]],
                leads=is_open_race
                and ranks[self.rules.side_of(self.options, column[0])] == min(ranks.values()),
            )
            for column in self.seats_of_columns
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        """A line for each side, best first. Points come with the end."""
        ranks, awards = self._ranks(), self.rules.settle(self.sheet)
        burns = self.sheet.burns_by_seat
        return sorted(
            Standing(
                place=1 + sum(other < rank for other in ranks.values()),
                rank=rank,
                name=" + ".join(self.pad.names[seat] for seat in side),
                total=_figure(self._total_of(side)),
                points=" / ".join(
                    dict.fromkeys(signed(awards[seat].points - burns[seat]) for seat in side)
                )
                if awards
                else "",
            )
            for side, rank in ranks.items()
        )

    @property
    def winners(self) -> str:
        return ", ".join(each.name for each in self.standings if each.place == 1)

    @property
    def has_sides_to_add(self) -> bool:
        return len(self.standings) < len(self.columns)

    @property
    def progress(self) -> str:
        if self.sheet.finished:
            return _("The match is over")
        hands = {"played": len(self.pad.lines), "hands": self.options.hands}
        return _("%(played)d of %(hands)d hands played") % hands

    @property
    def summary(self) -> str:
        totals = ", ".join(f"{each.name} {each.total}" for each in self.standings)
        return f"{self.progress}: {totals}"

    @cached_property
    def corrections(self) -> list[Correction]:
        """The latest first."""
        return [
            Correction(
                datetime.fromtimestamp(made["at"], UTC),
                made["number"] + 1,
                self._in_words(made["was"]),
                self._in_words(made["line"]) if made["line"] else "",
            )
            for made in reversed(self.pad.changes)
            if made["was"]
        ]

    def picture(self) -> Picture:
        day = date_format(timezone.localtime(self.pad.created_at), "j F Y")
        about = [self.rules.title if self.pad.title else "", day, self.progress]
        return Picture(
            title=str(self.pad),
            subtitle=" · ".join(filter(None, about)),
            columns=("", _("Player"), _("Total")),
            rows=[(f"{each.place}.", each.name, each.total) for each in self.standings],
            marked=[
                at
                for at, each in enumerate(self.standings)
                if each.place == 1 and self.sheet.finished
            ],
            footnote=f"{_('Pot')}: {self.sheet.pot}" if self.sheet.pot else "",
        )

    def _total_of(self, side: tuple[int, ...]) -> int:
        totals = self.sheet.totals
        return sum(totals[column[0]] for column in self.seats_of_columns if column[0] in side)

    def _ranks(self) -> dict[tuple[int, ...], int]:
        """By side. The lowest leads."""
        sign = 1 if self.rules.low_wins else -1
        return {side: sign * self._total_of(side) for side in self.rules.sides(self.options)}

    def _in_words(self, line: Line) -> str:
        def answer(value: Any, is_seat: bool) -> str:
            if isinstance(value, list):
                return " – ".join(map(str, value))
            return str(self.pad.names[value] if is_seat else value)

        return " · ".join(
            f"{each.label}: {answer(line[each.key], not each.numbers)}" for each in self.questions
        )


def state_of(pad: Pad) -> dict[str, Any]:
    """What a writing phone needs to know."""
    return {
        "version": pad.version,
        "lines": pad.lines,
        "made": [made["id"] for made in pad.changes],
        "names": pad.names,
        "columns": LAYOUTS[pad.game].columns(pad.rules, pad.options),
        "hands": pad.options.hands,
        "finished": pad.sheet.finished,
        "locked": pad.locked,
    }


def _figure(number: int) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")
