"""The Yanık bots. docs/bots-yanik.md says how they think."""

from games.bots.yanik import acemi, orta
from games.rules.moves import Move
from games.rules.yanik.view import YanikView


def choose(level: str, view: YanikView, seed: int) -> Move:
    return acemi.choose(view, seed) if level == "acemi" else orta.choose(view)


def warm_up() -> None:
    pass


def is_warm() -> bool:
    return True
