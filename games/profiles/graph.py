"""The shape of a points graph, in the units of the SVG that draws it."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 300
HEIGHT = 100
LEAST_SPAN = 20


class Graph(NamedTuple):
    line: str
    area: str
    first: int
    last: int
    lowest: int
    highest: int
    top: int
    bottom: int
    width: int = WIDTH
    height: int = HEIGHT


def draw(balances: Sequence[int]) -> Graph | None:
    """Oldest first. The scale spans at least `LEAST_SPAN`, so that one burn is not a cliff."""
    if len(balances) < 2:
        return None
    lowest, highest = min(balances), max(balances)
    margin = max(0, LEAST_SPAN - (highest - lowest) + 1) // 2
    top, bottom = highest + margin, lowest - margin
    across, down = WIDTH / (len(balances) - 1), HEIGHT / (top - bottom)
    line = " ".join(
        f"{step * across:.1f},{(top - points) * down:.1f}" for step, points in enumerate(balances)
    )
    area = f"0,{HEIGHT} {line} {WIDTH},{HEIGHT}"
    return Graph(line, area, balances[0], balances[-1], lowest, highest, top, bottom)
