"""What the strongest bot tells the coach. Reasons are codes, put into words at the edge."""

from msgspec import Struct

from games.rules.moves import Move


class Advice(Struct, frozen=True):
    move: Move
    reason: str
    params: dict[str, int | float | str] = {}


class Judgement(Struct, frozen=True):
    """`cost` is how many points of the hand a move is expected to lose against `better`."""

    better: Advice
    cost: float
