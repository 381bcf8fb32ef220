"""Batak with real cards: who declared, the bid, and the tricks taken."""

from typing import TypeVar

from msgspec import Struct

from games.rules.batak.game import RULES, Batak
from games.rules.paper import Impossible, Number, Paper, check_counts
from games.rules.seats import BySeat
from games.rules.setup import Setup
from games.rules.sheet import Sheet

L = TypeVar("L")


class ContractLine(Struct, frozen=True):
    declarer: Number
    bid: Number
    tricks: tuple[Number, ...]


class TrickPaper(Paper[L]):
    explanations = {
        "no_such_seat": "`declarer` is {seat}, and the seats are 0 to {last}",
        "impossible_bid": "{bid} cannot be bid: a bid is from {lowest} to {highest}",
        "wrong_tricks": "the tricks add up to {sum}, and a hand has {total}",
        "partners_differ": "partners write the same total",
    }

    def __init__(self, rules: Batak) -> None:
        self.rules = rules

    def check_tricks(self, tricks: BySeat, sheet: Sheet) -> None:
        check_counts("tricks", tricks, len(self.rules.sides(sheet.options)))
        if sum(tricks) != self.rules.tricks:
            raise Impossible("wrong_tricks", sum=sum(tricks), total=self.rules.tricks)

    def written(self, sheet: Sheet, scores: BySeat) -> Sheet:
        hands = (*sheet.hands, scores)
        reached = tuple(map(sum, zip(sheet.totals, scores, strict=True)))
        finished = self.rules.is_over(sheet.options, len(hands), reached)
        return Sheet(sheet.options, reached, hands, finished=finished)

    def ended_at(self, sheet: Sheet) -> Sheet:
        for side in self.rules.sides(sheet.options):
            if len({sheet.totals[seat] for seat in side}) > 1:
                raise Impossible("partners_differ")
        return sheet


class ContractPaper(TrickPaper[ContractLine]):
    line_type = ContractLine

    @property
    def bids(self) -> range:
        """Nobody writes down who dealt, so any seat may have had the forced bid."""
        return range(self.rules.auction.forced, self.rules.auction.highest + 1)

    def add(self, sheet: Sheet, line: ContractLine, setup: Setup) -> Sheet:
        seats = self.rules.seats
        if line.declarer not in range(seats):
            raise Impossible("no_such_seat", seat=line.declarer, last=seats - 1)
        if line.bid not in self.bids:
            raise Impossible(
                "impossible_bid", bid=line.bid, lowest=self.bids[0], highest=self.bids[-1]
            )
        self.check_tricks(line.tricks, sheet)
        # A side's tricks are given to its first seat.
        won = line.tricks + (0,) * (seats - len(line.tricks))
        scores = self.rules.hand_scores(sheet.options, line.declarer, line.bid, won)
        return self.written(sheet, scores)


PAPER = ContractPaper(RULES)
