from typing import Any

from django import template

from accounts.models import User
from games.daily import tries
from games.daily.models import today
from games.rules import GAMES

register = template.Library()


@register.simple_tag
def daily_progress(player: User | None) -> dict[str, Any]:
    """For the home page: each game with whether today's try is "done", "begun" or neither."""
    own = tries.on_their_day(player).filter(day__date=today()) if player else None
    ended = dict(own.values_list("day__game", "match__ended_at")) if own is not None else {}
    states = {game: "done" if at else "begun" for game, at in ended.items()}
    return {
        "games": [(rules, states.get(name, "")) for name, rules in GAMES.items()],
        "streak": tries.streak(player) if player else 0,
    }
