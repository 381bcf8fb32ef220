"""The `Bots` of one relative, made from the little that is its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from games.bots.advice import Advice, Judgement
from games.bots.batak.relatives import acemi
from games.bots.batak.relatives.values import Values
from games.rules.batak.game import Batak
from games.rules.batak.view import BatakView
from games.rules.moves import Move


@dataclass(frozen=True, eq=False)
class Relative:
    rules: Batak
    values: Values
    orta: Callable[[Any], Move]
    _warm: Event = field(default_factory=Event)

    def choose(self, level: str, view: BatakView, seed: int) -> Move:
        if level == "acemi":
            return acemi.choose(self.rules, self.values, view, seed)
        return self.orta(view)

    def advise(self, view: BatakView, seed: int) -> Advice:
        return Advice(self.orta(view), "safe_lead")

    def judge(self, view: BatakView, move: Move, seed: int) -> Judgement:
        return Judgement(self.advise(view, seed), 0.0)

    def warm_up(self) -> None:
        self._warm.set()

    def is_warm(self) -> bool:
        return self._warm.is_set()
