from django import template

from games.disputes import filing, moments

register = template.Library()
register.simple_tag(moments.words, name="moment")
register.simple_tag(moments.replay_url, name="replay_url")
register.filter(filing.takes_reports)


@register.filter
def signed(number: int | None) -> str:
    return "–" if number is None else f"{number:+}" if number else "0"
