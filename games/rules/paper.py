"""A match played with real cards: one typed line for each hand. See docs/record.md."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta

from games import catalogue
from games.rules.game import AnyGame
from games.rules.refusal import Refusal
from games.rules.result import Result
from games.rules.seats import BySeat
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet

L = TypeVar("L")
Number = Annotated[int, Meta(ge=-(10**9), le=10**9)]

# So many that every burn feeds the pot.
POINTS = 2000
EXPLANATIONS = {
    "not_a_line": "malformed line: {cause}",
    "after_the_end": "the match ended with hand {last}",
    "wrong_length": "`{key}` must have {due} numbers, not {count}",
    "negative": "`{key}` has {number}, and none can be below 0",
}


class Impossible(Refusal):
    """A line, or totals, that cannot be right. `line` counts from 0."""

    line: int | None = None


class Paper(ABC, Generic[L]):
    """How a game is scored from typed lines: `PAPER` in games/rules/<game>/paper.py."""

    line_type: type[L]
    explanations: Mapping[str, str] = {}  # its own refusals in English, for the commands

    @abstractmethod
    def add(self, sheet: Sheet, line: L, setup: Setup) -> Sheet:
        """An unfinished sheet with one more hand. Raises `Impossible`."""

    def ended_at(self, sheet: Sheet) -> Sheet:
        """Checks a sheet that has only totals, and adds what follows from them."""
        return sheet

    def parse(self, data: object) -> L:
        try:
            return msgspec.convert(data, self.line_type)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Impossible("not_a_line", cause=str(error)[:300]) from None

    def sheets(self, setup: Setup, lines: Iterable[object]) -> Iterator[Sheet]:
        """The empty sheet, and then the sheet after each line."""
        sheet = Sheet(setup.options, setup.carried, finished=False)
        yield sheet
        for number, data in enumerate(lines):
            try:
                if sheet.finished:
                    raise Impossible("after_the_end", last=number)
                sheet = self.add(sheet, self.parse(data), setup)
            except Impossible as fault:
                fault.line = number
                raise
            yield sheet

    def explain(self, fault: Impossible) -> str:
        return {**EXPLANATIONS, **self.explanations}[fault.code].format(**fault.params)


@cache
def papers() -> dict[str, Paper[Any]]:
    """By name, the games that can be kept on paper."""
    names = (name for name in catalogue.NAMES if catalogue.has("rules", name, "paper"))
    return {name: catalogue.load("rules", name, "paper").PAPER for name in names}


def at_real_cards(rules: AnyGame, options: Options) -> Setup:
    return Setup.of(0, options, (POINTS,) * rules.seats)


def sheet_of_totals(rules: AnyGame, options: Options, totals: Sequence[int]) -> Sheet:
    """Where only the end is known. Raises `Impossible`."""
    check_length("totals", totals, rules.seats)
    sheet, paper = Sheet(options, tuple(totals)), papers().get(rules.name)
    return paper.ended_at(sheet) if paper else sheet


def result_of(rules: AnyGame, sheet: Sheet) -> Result:
    return Result.of(sheet.hands, sheet.totals, sheet.burns_by_seat, sheet.pot, rules.settle(sheet))


def check_length(key: str, numbers: Sequence[int], due: int) -> None:
    if len(numbers) != due:
        raise Impossible("wrong_length", key=key, due=due, count=len(numbers))


def check_counts(key: str, numbers: BySeat, due: int) -> None:
    """So many numbers, and none below 0."""
    check_length(key, numbers, due)
    if min(numbers) < 0:
        raise Impossible("negative", key=key, number=min(numbers))
