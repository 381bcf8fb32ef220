"""The pages that anyone may see."""

import re
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_of
from kagitoyna.core.limits import Limit, address_of
from kagitoyna.core.text import alphabetical
from tournaments.models import SHORT_ADDRESS_OUTLIVES, Entrant, Tournament
from tournaments.reporting import listings, room
from tournaments.reporting.report import Report
from tournaments.running.entrant_status import status_of
from tournaments.views.common import Context, live_page, search_of, seen_tournament
from tournaments.views.sharing import preview_of

ROWS_A_PAGE = 50
TABLES_A_PAGE = 24
TOURNAMENTS_A_PAGE = 20
PROJECTED_ROWS = 12
PROJECTED_TABLES = 6
PROJECTED_NAMES = 48
PROJECTED_SECONDS = 10
# Nothing ends a tournament with real cards that its organiser has forgotten.
LISTED_AFTER_ITS_START = timedelta(days=7)
# A whole room may share one address, and a short code must still be too slow to guess.
SHORT_ADDRESSES = Limit("short-addresses", 300, 600)


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    player, tab = player_of(request), request.GET.get("tab")
    if tab == "mine" and player:
        entries = Entrant.objects.filter(Q(user=player) | Q(partner=player))
        own = Q(organiser=player) | Q(pk__in=entries.values("tournament"))
        shown = Tournament.objects.filter(own).order_by("-starts_at", "-pk")
    elif tab == "finished":
        shown = Tournament.objects.filter(private=False, phase=Tournament.Phase.FINISHED)
        shown = shown.order_by("-ended_at", "-pk")
    else:
        tab = "coming"
        shown = Tournament.objects.filter(private=False).exclude(phase__in=Tournament.OVER)
        shown = shown.exclude(
            real_cards=True, starts_at__lt=timezone.now() - LISTED_AFTER_ITS_START
        )
        shown = shown.order_by("starts_at", "pk")
    places = Count("entrants", filter=Q(entrants__state__in=Entrant.HOLDING_A_PLACE))
    pages = Paginator(shown.annotate(places=places), TOURNAMENTS_A_PAGE)
    context = {"tab": tab, "page_obj": pages.get_page(request.GET.get("page"))}
    return render(request, "tournaments/list.html", context)


@never_cache
@require_safe
def short(request: HttpRequest, short_code: str) -> HttpResponse:
    SHORT_ADDRESSES.spend(address_of(request))
    named = Tournament.objects.filter(short_code=short_code.lower())
    for tournament in named.exclude(ended_at__lt=timezone.now() - SHORT_ADDRESS_OUTLIVES):
        return redirect(tournament)
    raise Http404


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/rules.html")


@never_cache
@require_safe
def detail(request: HttpRequest, code: str) -> HttpResponse:
    tournament, player = seen_tournament(request, code), player_of(request)

    def more(report: Report) -> Context:
        own = status_of(tournament, player)
        row = report.rows.get(own.entrant.pk) if own.entrant else None
        return {
            "own": own,
            "own_row": row,
            "preview": preview_of(tournament, report),
            "own_places": _places_of(tournament, report, own.entrant),
            "report": report,
            "may_organise": tournament.may_be_run_by(player),
            **_overview(tournament, report),
            **_board(request, tournament, report),
        }

    return live_page(request, tournament, "detail", more)


@never_cache
@require_safe
def projector(request: HttpRequest, code: str) -> HttpResponse:
    """Nobody scrolls a wall, so long lists turn their own pages."""
    tournament = seen_tournament(request, code)

    def more(report: Report) -> Context:
        rows = report.standings or listings.entrants(report)
        tables = report.rounds[-1].tables if report.rounds and tournament.running else []
        if tournament.real_cards:
            return _overview(tournament, report) | _wall_of_a_room(tournament, report)
        return {
            **_overview(tournament, report),
            "page_obj": _turning(rows, PROJECTED_ROWS),
            "tables": _turning(tables, PROJECTED_TABLES),
            "address": request.build_absolute_uri(tournament.get_absolute_url()),
        }

    return live_page(request, tournament, "projector", more)


def _wall_of_a_room(tournament: Tournament, report: Report) -> Context:
    """Who is here, then who sits where, and between the rounds the standings."""
    if _is_at_tables(tournament, report):
        round_ = report.rounds[-1]
        return {
            "places": _turning(room.by_name(tournament, report, round_), PROJECTED_NAMES),
            "still_out": [table.number for table in round_.tables if not table.ended],
        }
    if report.standings:
        return {"page_obj": _turning(report.standings, PROJECTED_ROWS)}
    here = [room.Place(each.name, each.pk) for each in report.entrants if each.checked_in]
    return {"places": _turning(sorted(here, key=lambda p: alphabetical(p.name)), PROJECTED_NAMES)}


def _is_at_tables(tournament: Tournament, report: Report) -> bool:
    in_a_room = tournament.real_cards and tournament.running
    return in_a_room and bool(report.rounds) and not report.rounds[-1].closed


def _places_of(tournament: Tournament, report: Report, entrant: Entrant | None) -> list[room.Place]:
    if not (entrant and _is_at_tables(tournament, report)):
        return []
    places = room.by_name(tournament, report, report.rounds[-1])
    return [place for place in places if place.entrant == entrant.pk]


def _overview(tournament: Tournament, report: Report) -> Context:
    return {
        "started": bool(report.standings),
        "podium": listings.podium(tournament, report),
        "bracket": listings.bracket(tournament, report),
    }


def _board(request: HttpRequest, tournament: Tournament, report: Report) -> Context:
    tab, search, page = request.GET.get("tab"), search_of(request), request.GET.get("page")
    # Until the first result, whoever opens the page is looking for their chair.
    at_tables = _is_at_tables(tournament, report)
    if at_tables and (tab == "seats" or not (tab or report.rounds[-1].counts_byes)):
        places = listings.named(room.by_name(tournament, report, report.rounds[-1]), search)
        return {"tab": "seats", "page_obj": Paginator(places, ROWS_A_PAGE).get_page(page)}
    if tab == "bracket" and tournament.in_knockout:
        return {"tab": tab}
    if tab == "tables" and report.rounds:
        asked = request.GET.get("round", "")
        wanted = int(asked) if re.fullmatch("[1-9][0-9]?", asked) else len(report.rounds)
        rounds = listings.all_rounds(tournament, report, wanted)
        shown = rounds[wanted - 1] if wanted <= len(rounds) else report.rounds[-1]
        tables = [table for table in shown.tables if listings.named(table.sides, search)]
        pages = Paginator(tables, TABLES_A_PAGE)
        return {"tab": tab, "rounds": rounds, "shown": shown, "page_obj": pages.get_page(page)}
    rows: Sequence[Any] = report.standings or listings.entrants(report)
    found = Paginator(listings.named(rows, search), ROWS_A_PAGE)
    return {"tab": "standings", "page_obj": found.get_page(page)}


def _turning(items: Sequence[Any], at_a_time: int) -> "Page[Any]":
    pages = Paginator(items, at_a_time)
    return pages.page(int(time.time() / PROJECTED_SECONDS) % pages.num_pages + 1)
