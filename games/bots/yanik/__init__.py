"""The Yanık bots. docs/bots-yanik.md says how they think.

`usta` and the coach are imported on first use, because they load Numba. They weigh every live
card instead of a sample, so they need no seed.
"""

from threading import Event

from games.bots.advice import Advice, Judgement
from games.bots.yanik import acemi, orta
from games.bots.yanik.reasons import REASONS
from games.rules import GAMES
from games.rules.moves import Discard, Move
from games.rules.setup import Setup
from games.rules.yanik.view import YanikView

__all__ = ["REASONS", "advise", "choose", "is_warm", "judge", "warm_up"]

_warm = Event()


def choose(level: str, view: YanikView, seed: int) -> Move:
    if level == "acemi":
        return acemi.choose(view, seed)
    if level == "orta":
        return orta.choose(view)
    from games.bots.yanik.usta import player

    return player.choose(view)


def advise(view: YanikView, seed: int) -> Advice:
    from games.bots.yanik.usta import coach

    return coach.advise(view)


def judge(view: YanikView, move: Move, seed: int) -> Judgement:
    from games.bots.yanik.usta import coach

    return coach.judge(view, move)


def warm_up() -> None:
    """Choosing between the stock and a useless discard runs all the compiled code."""
    rules = GAMES["yanik"]
    deck = rules.pack[::2] + rules.pack[1::2]
    state = rules.apply(rules.deal(rules.start(Setup(first_dealer=3)), deck), Discard(0, deck[0]))
    choose("usta", rules.view(state, 1), 0)
    _warm.set()


def is_warm() -> bool:
    return _warm.is_set()
