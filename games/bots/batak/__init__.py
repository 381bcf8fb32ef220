"""The Batak bots. docs/bots.md says how they think.

`usta` and the coach are imported on first use, because they load Numba.
"""

from threading import Event

from games.bots.advice import Advice, Judgement
from games.bots.batak import acemi, orta
from games.bots.batak.reasons import REASONS
from games.rules import GAMES
from games.rules.batak.view import BatakView
from games.rules.moves import Move
from games.rules.setup import Setup

__all__ = ["REASONS", "advise", "choose", "is_warm", "judge", "warm_up"]

_warm = Event()


def choose(level: str, view: BatakView, seed: int) -> Move:
    if level == "acemi":
        return acemi.choose(view, seed)
    if level == "orta":
        return orta.choose(view)
    from games.bots.batak import usta

    return usta.choose(view, seed)


def advise(view: BatakView, seed: int) -> Advice:
    from games.bots.batak import coach

    return coach.advise(view, seed)


def judge(view: BatakView, move: Move, seed: int) -> Judgement:
    from games.bots.batak import coach

    return coach.judge(view, move, seed)


def warm_up() -> None:
    """A call in a second hand's auction runs all the compiled code."""
    rules = GAMES["batak"]
    state = rules.deal(rules.start(Setup(first_dealer=2)), rules.pack)
    while (seat := rules.turn(state)) is not None:
        state = rules.apply(state, orta.choose(rules.view(state, seat)))
    choose("usta", rules.view(rules.deal(state, rules.pack), 0), 0)
    _warm.set()


def is_warm() -> bool:
    return _warm.is_set()
