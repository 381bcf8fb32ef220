from typing import Any

from games.rules import GAMES
from games.rules.moves import Move


def choose(level: str, view: Any, seed: int) -> Move:
    return GAMES[view.game].legal_moves(view)[0]


def warm_up() -> None:
    pass


def is_warm() -> bool:
    return True
