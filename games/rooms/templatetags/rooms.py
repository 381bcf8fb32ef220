from typing import Any

from django import template
from django.http import HttpRequest

from accounts.players import player_of
from games.matches.models import Match
from games.rooms import chat, quick
from games.rooms.models import MOST_CHAT_LENGTH, Room
from games.rooms.views.chat import log_context
from games.rooms.views.visitors import present_player

MOST_OWN_TABLES = 5

register = template.Library()


@register.simple_tag
def own_tables(request: HttpRequest) -> list[Match | Room]:
    """Where this person has a seat to go back to."""
    player = player_of(request)
    if player is None:
        return []
    matches = Match.objects.filter(seats__user=player, ended_at=None).defer("live")
    rooms = Room.objects.filter(seats__user=player, closed_at=None)
    return [*rooms, *matches.order_by("-rated", "-started_at")[:MOST_OWN_TABLES]]


@register.simple_tag
def quick_offer() -> quick.Offer:
    return quick.new_offer()


@register.inclusion_tag("rooms/_chat_lines.html")
def chat_lines(request: HttpRequest, match: Match) -> dict[str, Any]:
    return log_context(request, match, present_player(request))


@register.simple_tag
def chat_settings() -> dict[str, Any]:
    return {"phrases": chat.PHRASES, "most": MOST_CHAT_LENGTH}
