from typing import Any

from django import template
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.players import player_of
from games.matches import store
from games.matches.models import Level, Match
from games.matches.scene import Scene
from games.rooms import chat, options, quick
from games.rooms.models import MOST_CHAT_LENGTH, Room
from games.rooms.views.chat import log_context
from games.rooms.views.visitors import present_player
from games.rules import GAMES

MOST_OWN_TABLES = 12

register = template.Library()


@register.simple_tag
def own_tables(request: HttpRequest) -> list[Match | Room]:
    """Where this person has a seat to go back to, among other people first."""
    player = player_of(request)
    if player is None:
        return []
    unended = Match.objects.filter(seats__user=player, ended_at=None)
    matches = unended.exclude(kind=Match.Kind.LESSON).alias(alone=Q(kind__in=Match.ALONE))
    rooms = Room.objects.filter(seats__user=player, closed_at=None)
    return [*rooms, *matches.order_by("alone", "-rated", "-started_at")[:MOST_OWN_TABLES]]


@register.filter
def folded(tables: list[Match | Room]) -> tuple[list[Match | Room], list[Match | Room]]:
    """Those to show, and the quick matches that a newer one of the same game has overtaken."""
    quick = [each for each in tables if isinstance(each, Match) and each.kind == Match.Kind.QUICK]
    newest = {match.game: match for match in reversed(quick)}
    older: list[Match | Room] = [match for match in quick if match != newest[match.game]]
    return [each for each in tables if each not in older], older


@register.filter
def progress(match: Match) -> dict[str, Any]:
    """What tells one unfinished match from another."""
    live = store.live_of(match)
    bots = [Level(sitter.level).label for sitter in live.sitters if sitter.level]
    number = live.rules.view(live.state, None).hand_number
    hand = _("Hand %(number)d/%(hands)d") % {"number": number, "hands": match.hands}
    return {"hand": hand, "level": bots[0] if bots else ""}


@register.simple_tag
def quick_offer() -> quick.Offer:
    return quick.new_offer()


@register.filter
def same_options(scene: Scene) -> dict[str, str]:
    return options.as_form_data(GAMES[scene.game], scene.view.options)


@register.inclusion_tag("rooms/_chat_lines.html")
def chat_lines(request: HttpRequest, match: Match) -> dict[str, Any]:
    return log_context(request, match, present_player(request))


@register.simple_tag
def chat_settings() -> dict[str, Any]:
    return {"phrases": chat.PHRASES, "most": MOST_CHAT_LENGTH}
