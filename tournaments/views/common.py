"""What the tournament's pages share."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import player_of
from accounts.sockets import PageSocket
from kagitoyna.core.errors import Forbidden
from kagitoyna.core.limits import Limit
from kagitoyna.core.queries import written_once
from tournaments import signals, store
from tournaments.models import Act, Tournament
from tournaments.reporting import report
from tournaments.reporting.report import Report
from tournaments.running import organising

ACTS = Limit("tournament-acts", 120, 600)
MOST_SEARCH_LENGTH = 50
SHOWN_ANNOUNCEMENTS = 3

Context = dict[str, Any]


def tournament_at(code: str) -> Tournament:
    for tournament in _by_code(code):
        return tournament
    raise Http404


def seen_tournament(request: HttpRequest, code: str) -> Tournament:
    """For whoever may read it."""
    tournament, player = tournament_at(code), player_of(request)
    signals.viewing.send(Tournament, tournament=tournament, user=player)
    if tournament.hidden and tournament.real_cards and not tournament.may_be_run_by(player):
        # Its names are its organiser's text too.
        raise Forbidden(_("A moderator has hidden this tournament."))
    return tournament


def own_tournament(request: HttpRequest, code: str) -> Tournament:
    tournament = tournament_at(code)
    organising.check_organiser(tournament, account_of(request))
    return tournament


@written_once
def _by_code(code: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(code=code)


@written_once
def _announcements(tournament_id: int) -> QuerySet[Act]:
    notable = (Act.Kind.ANNOUNCE, Act.Kind.CANCEL)
    return Act.objects.filter(tournament=tournament_id, kind__in=notable)[:SHOWN_ANNOUNCEMENTS]


def account_of(request: HttpRequest) -> User:
    """Behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def search_of(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:MOST_SEARCH_LENGTH].replace("\0", "").strip()


def live_page(
    request: HttpRequest,
    tournament: Tournament,
    name: str,
    more: Callable[[Report], Context],
    also: str = "",
) -> HttpResponse:
    """The page, or for htmx its live part, or nothing if the page already has this version.

    `also` is the version of whatever else the page shows.
    """
    version = report.version_of(tournament)
    if request.headers.get("X-Seen") == version + also:
        return HttpResponse(status=204)
    edition = report.edition(tournament, version)
    current = edition.report
    announcements = _announcements(tournament.pk)
    for act in announcements:
        act.tournament = tournament
    context = {
        "tournament": tournament,
        "version": edition.version + also,
        "made_at": edition.made_at,
        "socket": PageSocket.url_for(tournament.group),
        "spread_ms": round(store.spread_seconds(len(current.entrants)) * 1000),
        "round": current.rounds[-1] if current.rounds else None,
        "announcements": announcements,
        "search": search_of(request),
    }
    folder, _slash, page = f"tournaments/{name}".rpartition("/")
    template = f"_{page}_live" if request.headers.get("HX-Request") else page
    return render(request, f"{folder}/{template}.html", context | more(current))
