from datetime import datetime

from django import template

from accounts.models import User
from games.matches.models import Match
from games.matches.scene import Scene
from games.replays import hints
from games.replays.models import Review

MOST_ACCURACIES = 200

register = template.Library()


@register.filter
def offers_hints(scene: Scene, match: Match) -> bool:
    return scene.seat is not None and hints.allowed_at(scene.kind, scene.rated) and match.watchable


@register.simple_tag
def accuracies(person: User) -> dict[str, list[tuple[datetime, float]]]:
    """By game, oldest first."""
    reviewed = Review.objects.filter(seat__user=person, accuracy__isnull=False)
    rows = reviewed.values_list("seat__match__game", "seat__match__started_at", "accuracy")
    by_game: dict[str, list[tuple[datetime, float]]] = {}
    for game, at, accuracy in reversed(rows.order_by("-seat__match")[:MOST_ACCURACIES]):
        by_game.setdefault(game, []).append((at, accuracy or 0))
    return by_game
