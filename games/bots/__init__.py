"""Computer players. Each sees only one seat's view; docs/bots.md says how they think."""

import logging
from typing import Any, Protocol, cast

from games import catalogue
from games.bots.advice import Advice, Judgement
from games.rules import GAMES
from games.rules.game import View
from games.rules.moves import Move

LEVELS = ("acemi", "orta", "usta")

logger = logging.getLogger(__name__)


class Bots(Protocol):
    """What `games.bots.<game>` offers. The same view and seed always give the same answer."""

    REASONS: dict[str, str]  # each code of an `Advice` in English, for `str.format`

    def choose(self, level: str, view: Any, seed: int) -> Move: ...

    def advise(self, view: Any, seed: int) -> Advice: ...

    def judge(self, view: Any, move: Move, seed: int) -> Judgement: ...

    def warm_up(self) -> None:
        """Compile the search, or load it from the cache."""

    def is_warm(self) -> bool: ...


def bots_of(game: str) -> Bots:
    # Imported on demand, because Numba is slow to load and `replay` never needs it.
    return cast(Bots, catalogue.load("bots", game))


def choose(level: str, view: View, seed: int) -> Move:
    return bots_of(view.game).choose(level, _as_shown(view), seed)


def advise(view: View, seed: int) -> Advice:
    return bots_of(view.game).advise(_as_shown(view), seed)


def judge(view: View, move: Move, seed: int) -> Judgement:
    return bots_of(view.game).judge(_as_shown(view), move, seed)


def _as_shown(view: View) -> View:
    return GAMES[view.game].as_first_hand(view) if view.options.apart else view


def is_ready(level: str, game: str) -> bool:
    return level != "usta" or bots_of(game).is_warm()


def hand_seed(fixed: int, view: View) -> int:
    """With one `fixed` number, a hand's bots answer the same play in the same way every time."""
    return (fixed + 7919 * view.hand_number) % 2**31


def choose_without_delay(level: str, view: View, seed: int) -> Move:
    """For a live table: never waits for the compiler, and never fails."""
    try:
        return choose(level if is_ready(level, view.game) else "orta", view, seed)
    except Exception:
        logger.exception("The %s bot failed at %s", level, view.game)
        return simple_move(view)


def simple_move(view: View) -> Move:
    return GAMES[view.game].legal_moves(view)[0]


def warm_up() -> None:
    for game in GAMES:
        bots_of(game).warm_up()
