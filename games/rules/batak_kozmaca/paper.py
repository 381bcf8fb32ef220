"""Koz Maça with real cards: what each seat said, and what it took."""

from msgspec import Struct

from games.rules.batak.paper import TrickPaper
from games.rules.batak_kozmaca.game import RULES
from games.rules.paper import Impossible, Number, check_counts
from games.rules.setup import Setup
from games.rules.sheet import Sheet


class CallsLine(Struct, frozen=True):
    calls: tuple[Number, ...]
    tricks: tuple[Number, ...]


class CallsPaper(TrickPaper[CallsLine]):
    line_type = CallsLine

    def add(self, sheet: Sheet, line: CallsLine, setup: Setup) -> Sheet:
        check_counts("calls", line.calls, RULES.seats)
        if max(line.calls) > RULES.tricks:
            raise Impossible("impossible_bid", bid=max(line.calls), lowest=0, highest=RULES.tricks)
        self.check_tricks(line.tricks, sheet)
        return self.written(sheet, RULES.call_scores(sheet.options, line.calls, line.tricks))


PAPER = CallsPaper(RULES)
