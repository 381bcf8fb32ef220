import re

from django.http import Http404, HttpRequest
from django.urls import reverse

from kagitoyna.core.limits import Limit
from tournaments.engine.scoring import RoundScores
from tournaments.models import Tournament
from tournaments.reporting import report
from tournaments.reporting.report import Report
from tournaments.views.common import own_tournament

# Enough to check in the largest field at the door.
ACTS = Limit("desk-acts", 1500, 600)


def own_night(request: HttpRequest, code: str) -> Tournament:
    return only_real(own_tournament(request, code))


def only_real(tournament: Tournament) -> Tournament:
    if not tournament.real_cards:
        raise Http404
    return tournament


def report_of(tournament: Tournament) -> Report:
    return report.shared(tournament, report.version_of(tournament))


def number_in(request: HttpRequest, name: str) -> int:
    """0 if the address has none."""
    given = request.GET.get(name, "")
    return int(given) if re.fullmatch("[0-9]{1,4}", given) else 0


def round_asked(request: HttpRequest, current: Report) -> RoundScores | None:
    """The latest, unless the address names another that is drawn."""
    number = number_in(request, "round")
    if 0 < number <= len(current.rounds):
        return current.rounds[number - 1]
    return current.rounds[-1] if current.rounds else None


def desk_url(tournament: Tournament, **query: str | int) -> str:
    named = {name: str(value) for name, value in query.items() if value}
    return reverse("tournaments:desk", args=[tournament.code], query=named)
