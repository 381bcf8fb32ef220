from django import template

from accounts.models import User
from games.disputes import filing, moments
from games.matches.models import Match
from kagitoyna.errors import Refused

register = template.Library()
register.simple_tag(moments.words, name="moment")
register.simple_tag(moments.replay_url, name="replay_url")


@register.simple_tag
def may_report(code: str, player: User | None) -> bool:
    if not player:
        return False
    try:
        filing.seat_to_file_from(Match.objects.only("ended_at").get(code=code), player)
    except Refused:
        return False
    return True


@register.filter
def signed(number: int | None) -> str:
    return "–" if number is None else f"{number:+}" if number else "0"
