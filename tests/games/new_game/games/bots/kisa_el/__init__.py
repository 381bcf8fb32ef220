"""Every level buries its highest card and plays its lowest."""

from games.rules.kisa_el.game import RULES, KisaElView

from games.bots.advice import Advice, Judgement
from games.rules.moves import Move

REASONS = {"duck": "Low cards take fewer tricks."}


def choose(level: str, view: KisaElView, seed: int) -> Move:
    return RULES.legal_moves(view)[-1 if view.phase == "bury" else 0]


def advise(view: KisaElView, seed: int) -> Advice:
    return Advice(choose("usta", view, seed), "duck")


def judge(view: KisaElView, move: Move, seed: int) -> Judgement:
    better = advise(view, seed)
    return Judgement(better, cost=float(move != better.move))


def warm_up() -> None:
    """There is nothing to compile."""


def is_warm() -> bool:
    return True
