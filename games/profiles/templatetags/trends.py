from collections.abc import Mapping
from datetime import datetime
from statistics import fmean
from typing import Any

from django import template

from games.profiles import graph

LATEST = 10

register = template.Library()


@register.filter
def trend_of(by_game: Mapping[str, list[tuple[datetime, float]]], game: str) -> dict[str, Any]:
    """Of percentages, oldest first: the mean of the latest, and a graph of them all."""
    if not (points := by_game.get(game) if by_game else None):
        return {}
    return {"mean": fmean(each for _at, each in points[-LATEST:]), "graph": graph.draw(points, 100)}
