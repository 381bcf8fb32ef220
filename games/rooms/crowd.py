"""How many are on the site, and how many of them are looking for opponents."""

from collections import Counter
from typing import NamedTuple

from django.core.cache import cache

from games.matches.clock import watch
from games.rooms import matchmaking

KEPT_SECONDS = 3


class Crowd(NamedTuple):
    online: int
    waiting: Counter[tuple[str, bool]]  # by game, and whether for points


def current() -> Crowd:
    crowd: Crowd | None = cache.get("crowd")
    if crowd is None:
        waiting = matchmaking.waiting_counts()
        crowd = Crowd(max(watch.people_online(), waiting.total()), waiting)
        cache.set("crowd", crowd, KEPT_SECONDS)
    return crowd
