"""Yanık with real cards: each seat's penalty, with its doubling and fouls."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.paper import Number, Paper, check_counts
from games.rules.seats import SEATS
from games.rules.setup import Setup
from games.rules.sheet import Sheet
from games.rules.yanik.scoring import burned_at, carried_on, pot_fed_by


class PaperLine(Struct, frozen=True):
    penalties: tuple[Number, ...]


class YanikPaper(Paper[PaperLine]):
    line_type = PaperLine

    def add(self, sheet: Sheet, line: PaperLine, setup: Setup) -> Sheet:
        check_counts("penalties", line.penalties, len(SEATS))
        reached = tuple(sheet.totals[seat] + line.penalties[seat] for seat in SEATS)
        burned, finished = burned_at(reached), len(sheet.hands) + 1 == sheet.options.hands
        return Sheet(
            options=sheet.options,
            totals=reached if finished else carried_on(sheet.totals, reached),
            hands=(*sheet.hands, line.penalties),
            burns=tuple(sheet.burns_by_seat[seat] + (seat in burned) for seat in SEATS),
            pot=pot_fed_by(burned, sheet.pot, sheet.burns_by_seat, setup),
            burned_last=burned,
            finished=finished,
        )

    def ended_at(self, sheet: Sheet) -> Sheet:
        """A total over the limit can only have come in the last hand, so P3 applies."""
        check_counts("totals", sheet.totals, len(SEATS))
        return replace(sheet, burned_last=burned_at(sheet.totals))


PAPER = YanikPaper()
