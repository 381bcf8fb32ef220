from django import template

from games.matches.scene import Scene
from games.replays import hints

register = template.Library()


@register.filter
def offers_hints(scene: Scene) -> bool:
    return scene.seat is not None and hints.allowed_at(scene.kind, scene.rated)
