"""The course of the totals, as coordinates for an SVG."""

import math
from typing import NamedTuple

from games.replays.boards import BOARDS
from games.rules.game import View

WIDTH, HEIGHT = 400, 220
LEFT, RIGHT, TOP, BOTTOM = 34, 390, 10, 198
MOST_RULES = 6
STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)

Point = tuple[int, int]


class Curve(NamedTuple):
    name: str
    total: int
    points: list[Point]
    burns: list[Point]


class Graph(NamedTuple):
    curves: list[Curve]
    rules: list[tuple[int, int]]  # a total and its y
    hands: list[tuple[int, int]]  # a hand's number and its x
    note: str
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def graph_of(names: tuple[str, ...], view: View) -> Graph | None:
    """None if no hand was scored."""
    course = BOARDS[view.game].course(view)
    if not course:
        return None
    scale = _scale([0, *(total for standing in course for total in standing.reached)])

    def place(hand: int, total: int) -> Point:
        height = (total - scale[0]) / (scale[-1] - scale[0])
        x = LEFT + (RIGHT - LEFT) * hand / len(course)
        return round(x), round(BOTTOM - (BOTTOM - TOP) * height)

    curves = [
        Curve(*each, [place(0, 0)], []) for each in zip(names, view.result.totals, strict=True)
    ]
    for hand, (reached, carry_on) in enumerate(course, start=1):
        for curve, total, reset in zip(curves, reached, carry_on, strict=True):
            curve.points.append(place(hand, total))
            if reset != total:
                curve.burns.append(place(hand, total))
                # The last hand's totals stand as they are.
                if hand < view.options.hands:
                    curve.points.append(place(hand, reset))
    return Graph(
        curves,
        rules=[(total, place(0, total)[1]) for total in scale],
        hands=[(hand, place(hand, 0)[0]) for hand in range(1, len(course) + 1)],
        note=str(BOARDS[view.game].graph_note),
    )


def _scale(totals: list[int]) -> range:
    """Round numbers that enclose the totals."""
    low, high = min(totals), max(*totals, 1)
    step = next((step for step in STEPS if high - low <= step * MOST_RULES), STEPS[-1])
    return range(low // step * step, math.ceil(high / step) * step + 1, step)
