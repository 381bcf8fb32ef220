"""The organiser's pages."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.rooms.forms import CheckedForm
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit
from tournaments import store
from tournaments.models import Call, Chair, Table, Tournament
from tournaments.reporting import listings
from tournaments.reporting.report import Report
from tournaments.running import creation, organiser_calls, organising
from tournaments.running.entrant_status import status_of
from tournaments.views import forms
from tournaments.views.common import Context, account_of, live_page, search_of, tournament_at

NEW_TOURNAMENTS = Limit("tournaments", 10, 3600)
ACTS = Limit("tournament-acts", 120, 600)
USUAL_NOTICE = timedelta(minutes=20)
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


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def create(request: HttpRequest) -> HttpResponse:
    user = account_of(request)

    @transaction.atomic
    def save(**settings: object) -> Tournament:
        tournament = creation.create(user, **settings)
        NEW_TOURNAMENTS.spend(user.pk)
        return tournament

    return _settings_page(request, None, save)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _own_tournament(request, code)

    def save(**settings: object) -> Tournament:
        ACTS.spend(request.user.pk)
        creation.edit(tournament.pk, account_of(request), **settings)
        return tournament

    return _settings_page(request, tournament, save)


@never_cache
@require_safe
@login_required
def desk(request: HttpRequest, code: str) -> HttpResponse:
    tournament, page = _own_tournament(request, code), request.GET.get("page")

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
    tournament, (do, form) = _own_tournament(request, code), ACTIONS[action]
    ACTS.spend(request.user.pk)
    do(tournament.pk, account_of(request), **form(request.POST).checked())
    return redirect("tournaments:desk", code)


def _own_tournament(request: HttpRequest, code: str) -> Tournament:
    tournament = tournament_at(code)
    organising.check_organiser(tournament, account_of(request))
    return tournament


def _settings_page(
    request: HttpRequest, tournament: Tournament | None, save: Callable[..., Tournament]
) -> HttpResponse:
    names = forms.TournamentForm.base_fields.keys() - {"zone"}
    initial = {name: getattr(tournament, name) for name in names} if tournament else {}
    initial |= tournament.house_rules if tournament else {}
    if not initial.get("rounds"):
        initial.pop("rounds", None)
    start = initial.setdefault("starts_at", _usual_start())
    data = request.POST if request.method == "POST" else None
    form = forms.TournamentForm(data, initial=initial, by=account_of(request))
    if form.is_valid():
        try:
            return redirect(save(**form.chosen()))
        except ValidationError as error:
            form.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "tournament": tournament, "start": start}
    return render(request, "tournaments/settings.html", context)


def _usual_start() -> datetime:
    soon = timezone.now() + USUAL_NOTICE
    return soon.replace(minute=soon.minute // 5 * 5, second=0, microsecond=0)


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
