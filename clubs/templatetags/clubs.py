from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import formats
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from accounts.players import player_of
from clubs import access
from clubs.models import Club, Event
from clubs.seasons import exports
from clubs.seasons.scoring import PODIUM_BONUS, Line, Score
from tournaments.models import Tournament

register = template.Library()
register.filter("progress", exports.progress_of)


@register.simple_tag
def club_time(club: Club, when: datetime, form: str = "j F Y l, H:i") -> str:
    """On the club's own clocks."""
    shown = formats.date_format(when.astimezone(club.tzinfo), form)
    return format_html('<time datetime="{}">{}</time>', when.isoformat(), shown)


@register.simple_tag
def club_of(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For the tournament's own pages. Empty unless it is a club's."""
    events = Event.objects.filter(tournament=tournament).select_related("club", "season__club")
    if (event := events.first()) is None:
        return {}
    player = player_of(request)
    member = access.membership(event.club, player)
    return {
        "event": event,
        "member": member,
        "sees": access.may_look_in(event.club, player, member),
    }


@register.simple_tag
def score_cells(line: Line) -> str:
    """A template's loop would take most of the page's time over thousands of cells."""
    return mark_safe("".join(map(_cell, line.scores)))


def _cell(score: Score | None) -> str:
    if score is None:
        return "<td></td>"
    points = f"{score.points:d}" if score.counts else f"<s>{score.points:d}</s>"
    medal = f' class="place-{score.place:d}"' if score.place in PODIUM_BONUS else ""
    return f"<td{medal}>{points} <small>{score.place:d}.</small></td>"
