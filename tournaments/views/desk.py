"""The organiser's pages."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.rooms.forms import CheckedForm
from tournaments import store
from tournaments.models import Call, Chair, Table, Tournament
from tournaments.reporting import listings
from tournaments.reporting.report import Report
from tournaments.running import organiser_calls, organising
from tournaments.running.entrant_status import status_of
from tournaments.views import forms
from tournaments.views.common import ACTS, Context, account_of, live_page, own_tournament, search_of
from tournaments.views.real_cards import desk as real_desk

ROWS_A_PAGE = 30
SHOWN_TABLES = 20

ACTIONS: dict[str, tuple[Callable[..., None], type[CheckedForm]]] = {
    "start": (organising.start_now, CheckedForm),
    "pause": (organising.pause, CheckedForm),
    "resume": (organising.resume, CheckedForm),
    "extend": (organising.extend, forms.ExtensionForm),
    "remove": (organising.remove, forms.RemovalForm),
    "readmit": (organising.readmit, forms.EntrantForm),
    "announce": (organising.announce, forms.AnnouncementForm),
    "clear-announcements": (organising.clear_announcements, CheckedForm),
    "cancel": (organising.cancel, forms.ReasonForm),
    "stop-clock": (organiser_calls.stop_clock, forms.TableForm),
    "start-clock": (organiser_calls.start_clock, forms.TableForm),
    "close-call": (organiser_calls.close_call, forms.TableForm),
}


@never_cache
@require_safe
@login_required
def desk(request: HttpRequest, code: str) -> HttpResponse:
    tournament, page = own_tournament(request, code), request.GET.get("page")
    if tournament.real_cards:
        return real_desk.page(request, tournament)

    def more(report: Report) -> Context:
        tab = "log" if request.GET.get("tab") == "log" else "entrants"
        acts = tournament.acts.select_related("by", "entrant__user", "entrant__partner", "table")
        rows = (
            acts if tab == "log" else listings.named(listings.entrants(report), search_of(request))
        )
        return {
            "tab": tab,
            "page_obj": Paginator(rows, ROWS_A_PAGE).get_page(page),
            "tables": _tables_to_mind(tournament)[:SHOWN_TABLES],
            "own": status_of(tournament, account_of(request)),
            "extension": forms.ExtensionForm(),
            "announcement": forms.AnnouncementForm(),
            "address": request.build_absolute_uri(tournament.get_absolute_url()),
        }

    return live_page(request, tournament, "desk", more)


@require_POST
@login_required
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    tournament, (do, form) = own_tournament(request, code), ACTIONS[action]
    ACTS.spend(request.user.pk)
    do(tournament.pk, account_of(request), **form(request.POST).checked())
    return redirect("tournaments:desk", code)


def _tables_to_mind(tournament: Tournament) -> QuerySet[Table]:
    """Those with a call first, then those whose clock is stopped, then the rest in play."""
    open_calls = Call.objects.filter(answered=False).select_related("user")
    chairs = Chair.objects.select_related("entrant__user", "entrant__partner")
    tables = store.tables_of(tournament).annotate(
        called=Exists(open_calls.filter(table=OuterRef("pk")))
    )
    return (
        tables.filter(Q(called=True) | Q(match__isnull=False, match__ended_at=None))
        .order_by("-called", "-held", "number")
        .select_related("match", "round")
        .defer("match__live")
        .prefetch_related(Prefetch("chairs", chairs), Prefetch("calls", open_calls))
    )
