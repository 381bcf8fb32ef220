from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile
from typing import Any

from django import template
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import player_of
from games.matches.models import Match
from tournaments import signals
from tournaments.engine.scoring import RoundScores
from tournaments.engine.standings import Row
from tournaments.models import Act, Entrant, Tournament
from tournaments.reporting import corrections, exports
from tournaments.running import impartiality
from tournaments.views.bar import bar_of

MOST_TROPHIES = 50

register = template.Library()
register.filter("remark_on", exports.remark_on)
register.simple_tag(impartiality.acts_of_entrants)
register.simple_tag(corrections.of, name="corrections_of")


@register.simple_tag
def panels() -> list[str]:
    return signals.PANELS


@register.filter
def uncleared(announcements: Iterable[Act]) -> list[Act]:
    """They come newest first."""
    acts = list(announcements)
    shown = list(takewhile(lambda act: not act.clears, acts))
    return shown or [act for act in acts if act.kind == Act.Kind.CANCEL]


@register.simple_tag
def moment(when: datetime) -> str:
    """In the site's zone; clock.js rewrites it in the viewer's."""
    shown = formats.date_format(timezone.localtime(when), "j F Y H:i")
    return format_html('<time datetime="{}" data-local>{}</time>', when.isoformat(), shown)


@register.simple_tag
def countdown(seconds: int, stopped: object = None) -> str:
    minutes, rest = divmod(seconds, 60)
    shown = (
        f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    )
    if stopped:
        return format_html('<b class="countdown">{}</b>', shown)
    return format_html('<b class="countdown" role="timer" data-left="{}">{}</b>', seconds, shown)


@register.filter
def figure(number: float) -> str:
    return exports.figure(number, formats.get_format("DECIMAL_SEPARATOR"))


@register.simple_tag
def columns_of(tournament: Tournament, rows: Iterable[Row]) -> dict[str, Any]:
    """The rounds that have a column, and as many decimals as the page needs for all to line up."""
    points = {each for row in rows for each in (row.points, *row.by_round.values())}
    last = min(tournament.round_number, tournament.rounds or tournament.round_number)
    rounds = range(1, last + 1)
    return {"rounds": rounds, "decimals": _decimals(points)}


def _decimals(numbers: set[float]) -> int:
    """Two at most."""
    return next((n for n in (0, 1) if all(round(each, 2) == round(each, n) for each in numbers)), 2)


@register.filter
def fixed(number: float, decimals: int) -> str:
    mark = formats.get_format("DECIMAL_SEPARATOR")
    return f"{number:z.{decimals}f}".replace(".", mark).replace("-", "\N{MINUS SIGN}")


@register.simple_tag
def round_cells(row: Row, columns: dict[str, Any]) -> str:
    """A template's loop would take most of the page's time over hundreds of cells."""
    points = (row.by_round.get(number) for number in columns["rounds"])
    cells = ("–" if each is None else fixed(each, columns["decimals"]) for each in points)
    return mark_safe("".join(f'<td class="num round">{cell}</td>' for cell in cells))


@register.filter(is_safe=True)
def marking_own(html: str, entrant: Entrant | None) -> str:
    """No name can hold the mark, since its quotes would be escaped."""
    return html.replace(f'data-entrant="{entrant.pk}"', 'aria-current="true"') if entrant else html


@register.filter
def state_name(state: str) -> str:
    return str(Entrant.State(state).label)


@register.filter
def round_name(round_: RoundScores) -> str:
    names = {1: _("Final table"), 2: _("Semi-final"), 4: _("Quarter-final")}
    named = names.get(len(round_.tables)) if round_.knockout and not round_.byes else None
    return named or _("Round %(number)s") % {"number": round_.number}


@register.simple_tag
def trophies_of(person: User) -> QuerySet[Entrant]:
    own = Entrant.objects.filter(Q(user=person) | Q(partner=person)).exclude(trophy=None)
    return own.select_related("tournament").order_by("-tournament__ended_at")[:MOST_TROPHIES]


@register.simple_tag
def tournament_bar(request: HttpRequest, match: Match) -> dict[str, Any]:
    return bar_of(match, player_of(request))


@register.inclusion_tag("tournaments/_bar.html")
def shown_bar(bar: dict[str, Any]) -> dict[str, Any]:
    return bar
