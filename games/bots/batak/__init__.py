"""The Batak bots. docs/bots.md says how they think."""

from games.bots.batak import acemi, orta
from games.rules.batak.view import BatakView
from games.rules.moves import Move


def choose(level: str, view: BatakView, seed: int) -> Move:
    return acemi.choose(view, seed) if level == "acemi" else orta.choose(view)


def warm_up() -> None:
    pass


def is_warm() -> bool:
    return True
