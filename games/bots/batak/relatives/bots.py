"""The `Bots` of one relative, made from the little that is its own.

`usta` and the coach are imported on first use, because they load Numba.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from games.bots.advice import Advice, Judgement
from games.bots.batak.relatives import acemi
from games.bots.batak.relatives.values import Values
from games.rules.batak.game import Batak
from games.rules.batak.view import BatakView
from games.rules.cards import Card
from games.rules.moves import Move
from games.rules.setup import Setup


@dataclass(frozen=True, eq=False)
class Relative:
    rules: Batak
    values: Values
    orta: Callable[[Any], Move]
    purpose: Callable[[Any, Card], str]  # the code of the reason that says what a card does
    weights: Path
    _warm: Event = field(default_factory=Event)

    def choose(self, level: str, view: BatakView, seed: int) -> Move:
        if level == "acemi":
            return acemi.choose(self.rules, self.values, view, seed)
        if level == "orta":
            return self.orta(view)
        from games.bots.batak.relatives import usta

        return usta.choose(self, view, seed)

    def advise(self, view: BatakView, seed: int) -> Advice:
        from games.bots.batak.relatives import coach

        return coach.advise(self, view, seed)

    def judge(self, view: BatakView, move: Move, seed: int) -> Judgement:
        from games.bots.batak.relatives import coach

        return coach.judge(self, view, move, seed)

    def warm_up(self) -> None:
        """Advice on one call runs all the compiled code, which the three games share."""
        self.advise(self.first_view(), 0)
        self._warm.set()

    def is_warm(self) -> bool:
        return self._warm.is_set()

    def first_view(self) -> BatakView:
        """Seat 0's, as the first to call in a match."""
        rules = self.rules
        setup = Setup.of(rules.seats - 1, rules.options_type(), (0,) * rules.seats)
        return rules.view(rules.deal(rules.start(setup), rules.pack), 0)
