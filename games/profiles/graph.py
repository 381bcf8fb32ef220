"""The shape of a dated graph, in the units of the SVG that draws it."""

from collections.abc import Sequence
from datetime import datetime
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
    # Of the first point, the middle one and the last.
    dates: tuple[datetime, ...]

    @property
    def is_brief(self) -> bool:
        """Its dates need their hours to differ."""
        return (self.dates[-1] - self.dates[0]).days < 3

    width: int = WIDTH
    height: int = HEIGHT


def draw(points: Sequence[tuple[datetime, float]], ceiling: int | None = None) -> Graph | None:
    """Oldest first, and evenly spaced, or an evening's matches would be one upright line.

    The scale spans at least `LEAST_SPAN`, so that one burn is not a cliff.
    """
    if len(points) < 2:
        return None
    values = [round(value) for _at, value in points]
    lowest, highest = min(values), max(values)
    margin = max(0, LEAST_SPAN - (highest - lowest) + 1) // 2
    top = highest + margin if ceiling is None else min(highest + margin, ceiling)
    bottom = top - (highest - lowest) - 2 * margin
    across, down = WIDTH / (len(values) - 1), HEIGHT / (top - bottom)
    line = " ".join(
        f"{step * across:.1f},{(top - value) * down:.1f}" for step, value in enumerate(values)
    )
    area = f"0,{HEIGHT} {line} {WIDTH},{HEIGHT}"
    middle = [points[len(points) // 2][0]] if len(points) > 4 else []
    dates = points[0][0], *middle, points[-1][0]
    return Graph(line, area, values[0], values[-1], lowest, highest, top, bottom, dates)
