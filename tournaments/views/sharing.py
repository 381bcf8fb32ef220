"""A tournament as a chat group gets it: the link's preview, and the standings as a picture."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from kagitoyna.core.pictures import Picture, picture_response
from tournaments.engine.standings import Row
from tournaments.models import Entrant, Tournament
from tournaments.reporting import exports, report
from tournaments.reporting.listings import PODIUM
from tournaments.reporting.report import Report
from tournaments.views.common import seen_tournament


class Preview(NamedTuple):
    title: str
    description: str
    picture: str = ""


def preview_of(tournament: Tournament, current: Report) -> Preview:
    if tournament.private:
        return Preview(_("An invitation to a tournament"), _("Open the link to see it."))
    about = _about(tournament, current)
    # A name that the organiser typed in shows only on the tournament's own pages.
    if not _has_scores(current) or tournament.real_cards:
        return Preview(tournament.name, about)
    best = ", ".join(f"{row.rank}. {row.name}" for row in current.standings[:PODIUM])
    path = reverse("tournaments:picture", args=[tournament.code])
    return Preview(tournament.name, f"{about}: {best}", path)


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    tournament = seen_tournament(request, code)
    current = report.shared(tournament, report.version_of(tournament))
    if not current.standings:
        raise Http404
    # In a knockout the points alone would not explain the order.
    reached = [_("Round/place")] * tournament.in_knockout
    is_finished = tournament.phase == Tournament.Phase.FINISHED
    best = current.standings[:PODIUM] if is_finished else []
    shown = Picture(
        title=tournament.name,
        subtitle=_about(tournament, current),
        columns=("", pgettext("tournament", "Entrant"), *reached, pgettext("tournament", "Points")),
        rows=[_cells(row, tournament.in_knockout) for row in current.standings],
        marked=[at for at, row in enumerate(best) if row.may_have_cup],
    )
    return picture_response(request, shown)


def _has_scores(current: Report) -> bool:
    return any(row.played for row in current.standings)


def _about(tournament: Tournament, current: Report) -> str:
    starts_at = timezone.localtime(tournament.starts_at)
    when = formats.date_format(starts_at, "j F Y H:i" if tournament.upcoming else "j F Y")
    stage = tournament.get_phase_display()
    if tournament.running and current.rounds:
        last = current.rounds[-1]
        words = _("After round %(number)d") if last.closed else _("During round %(number)d")
        stage = words % {"number": last.number}
    return " · ".join((tournament.rules.title, tournament.get_format_display(), when, stage))


def _cells(row: Row, in_knockout: bool) -> list[str]:
    name = row.name if row.active else f"{row.name} ({Entrant.State(row.state).label})"
    reached = f"{row.reached}/{row.table_place or '…'}" if row.reached else ""
    points = exports.figure(row.points, formats.get_format("DECIMAL_SEPARATOR"))
    return [f"{row.rank}.", name, *[reached] * in_knockout, points]
