"""A match's official result, as a page and a picture to pass on."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches import store
from games.matches.models import Match
from games.matches.scene import scene_for
from games.matches.settlement import results
from games.matches.table import outcome
from games.matches.table.words import in_third_person
from games.replays.views import open_match
from kagitoyna.core.pictures import Picture, picture_response


class Standing(NamedTuple):
    place: int
    name: str
    total: str


@never_cache
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    match = open_match(request, code, with_secret=True)
    standings = standings_of(match)
    context = {
        "match": match,
        "standings": standings,
        "podium": outcome.podium(scene_for(store.live_of(match), None)),
        "summary": ", ".join(f"{each.place}. {each.name} ({each.total})" for each in standings),
    }
    return render(request, "replays/result.html", context)


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    match = open_match(request, code, with_secret=True)
    standings = standings_of(match)
    shown = Picture(
        title=match.rules.title,
        subtitle=date_format(timezone.localtime(match.started_at), "j F Y"),
        columns=("", _("Player"), _("Total")),
        rows=[(f"{each.place}.", each.name, each.total) for each in standings],
        marked=[at for at, each in enumerate(standings) if each.place == 1],
        footnote="" if standings else _("This match has no result."),
    )
    return picture_response(request, shown)


def standings_of(match: Match) -> list[Standing]:
    """A line for each side, after any ruling. There are none for a void or abandoned match."""
    result = results.official(match.pk)
    if result is None or result.void or not result.places:
        return []
    names = [
        _("%(name)s (bot)") % {"name": seat.name} if seat.level else in_third_person(str(seat))
        for seat in match.seats.all()
    ]
    return sorted(
        Standing(
            min(result.places[seat] for seat in side),
            " + ".join(names[seat] for seat in side),
            str(match.rules.side_total(result.totals, side)).replace("-", "\N{MINUS SIGN}"),
        )
        for side in match.sides
    )
