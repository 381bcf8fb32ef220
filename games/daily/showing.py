"""A day as one viewer sees it, in a fixed number of queries."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import msgspec
from django.db.models import Sum
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.daily import counting, scoring
from games.daily.models import Day, Entry
from games.daily.scoring import Summary, Table
from games.matches.table import words

# From the percentage on the left, a hand gets this square in the line to share.
SQUARES = (
    (60, "\N{LARGE GREEN SQUARE}"),
    (40, "\N{LARGE YELLOW SQUARE}"),
    (0, "\N{LARGE RED SQUARE}"),
)


class Hand(NamedTuple):
    score: int | None  # None if it was not played
    par: int
    mean: float | None  # of the ranked tries
    best: float | None
    percent: float


class Line(NamedTuple):
    rank: int
    person: User
    figure: float


class Result(NamedTuple):
    hands: list[Hand]
    percent: float
    rank: int
    among: int


class Shown:
    def __init__(self, day: Day, viewer: User | None) -> None:
        self.day, self.summary = day, msgspec.convert(day.summary, Summary)
        self.own = self.practice = None
        for entry in _entries(day, viewer):
            if entry.practice:
                self.practice = self.practice or entry
            else:
                self.own = entry
        self.result = self._result(self.own)
        self.practice_result = self._result(self.practice) if day.closed else None
        listed = [person for table in self._tables for person, _figure in table.top]
        people = User.objects.filter(is_active=True).in_bulk(listed)
        self.day_lines, self.week_lines = (list(_lines(each, people)) for each in self._tables)
        self.own_day: Line | None = None
        self.own_week: Line | None = None
        if viewer and not viewer.is_guest:
            self._place(viewer)

    @property
    def is_waiting(self) -> bool:
        """Whether the viewer's own result has still to reach the tables."""
        ended = [each for each in (self.own, self.practice) if each and each.scores is not None]
        return any(self.day.par is None or each.revision > self.day.counted for each in ended)

    def line_to_share(self, streak: int) -> str:
        """No score and no card: a friend may not have played yet."""
        assert self.result
        squares = "".join(
            next(square for least, square in SQUARES if hand.percent >= least)
            for hand in self.result.hands
        )
        percent = words.percent(self.result.percent, 100)
        run = ngettext("%(days)d day in a row", "%(days)d days in a row", streak) % {"days": streak}
        what = _("Daily deals"), self.day.rules.title, date_format(self.day.date, "j F")
        return " · ".join([*what, f"{squares} {percent}", *[run] * (streak > 1)])

    @property
    def _tables(self) -> tuple[Table, Table]:
        return self.summary.day, self.summary.week

    def _result(self, entry: Entry | None) -> Result | None:
        if entry is None or entry.scores is None or self.day.par is None:
            return None
        among = entry.ranked and entry.revision <= self.day.counted
        hands = [self._hand(at, entry.scores[at : at + 1], among) for at in range(self.day.hands)]
        percent = scoring.day_percent((hand.percent for hand in hands), self.day.hands)
        table = self.summary.day
        return Result(hands, percent, table.rank_of(percent), table.size + (not among))

    def _hand(self, number: int, scored: list[int], among: bool) -> Hand:
        others = self.summary.field[number] if self.summary.field else []
        par, low_wins = self.day.par[number], self.day.rules.low_wins
        mean = best = None
        if others:
            scores, counts = zip(*others, strict=True)
            mean, best = fmean(scores, counts), (min if low_wins else max)(scores)
        if not scored:
            return Hand(None, par, mean, best, 0)
        percent = scoring.hand_percent(scored[0], others, par, low_wins=low_wins, among=among)
        return Hand(scored[0], par, mean, best, percent)

    def _place(self, viewer: User) -> None:
        """Their own lines, for where they are not among the first."""
        earlier = counting.earlier_entries(self.day).filter(user=viewer)
        week = earlier.aggregate(total=Sum("percent"))["total"]
        if self.result and self.own and self.own.ranked:
            self.own_day = Line(self.result.rank, viewer, self.result.percent)
            week = (week or 0) + self.result.percent
        if week is not None:
            week = round(week, 1)
            self.own_week = Line(self.summary.week.rank_of(week), viewer, week)
        if any(line.person == viewer for line in self.day_lines):
            self.own_day = None
        if any(line.person == viewer for line in self.week_lines):
            self.own_week = None


def _entries(day: Day, viewer: User | None) -> list[Entry]:
    """The try and the latest practice. One that has just ended need not wait for the sweep."""
    if viewer is None:
        return []
    own = day.entries.filter(user=viewer).select_related("match").defer("match__live")
    rows = own.order_by("practice", "-pk")[:2]
    if ended := [each for each in rows if each.seen_revision < each.match.result_revision]:
        for entry in ended:
            counting.collect(entry.pk)
        rows = rows.all()
    return list(rows)


def _lines(table: Table, people: dict[int, User]) -> Iterator[Line]:
    rank, above = 0, None
    for position, (person, figure) in enumerate(table.top, 1):
        rank, above = rank if figure == above else position, figure
        if person in people:
            yield Line(rank, people[person], figure)
