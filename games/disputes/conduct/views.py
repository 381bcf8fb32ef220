"""The players' side. Nobody sees another's report, or learns who made one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.newcomers import makes_guests
from accounts.players import player_of, player_or_new_guest
from accounts.views import for_player, form_page
from clubs.models import Club
from games.disputes.conduct import filing
from games.disputes.conduct.subjects import Subject
from games.disputes.forms import AppealForm, ConductReportForm
from games.disputes.models import Case
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import address_of
from tournaments.models import Tournament


@makes_guests
@never_cache
@form_page
def report_name(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id, is_active=True)
    opening = reverse("admin:disputes_case_open_person", args=[user_id])
    return _report(
        request, person, title=_("Report a name"), name=person.shown_name, opening=opening
    )


@makes_guests
@never_cache
@form_page
def report_tournament(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    opening = reverse("admin:disputes_case_open_tournament", args=[code])
    title = _("Report a tournament's text")
    return _report(request, tournament, title=title, name=tournament.name, opening=opening)


@makes_guests
@never_cache
@form_page
def report_club(request: HttpRequest, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code, closed_at=None)
    opening = reverse("admin:disputes_case_open_club", args=[code])
    return _report(request, club, title=_("Report a club's text"), name=club.name, opening=opening)


@require_safe
@for_player
def case_page(request: HttpRequest, player: User, case_id: int) -> HttpResponse:
    return _render_case(request, _followed(player, case_id), player, AppealForm(prefix="appeal"))


@require_POST
@for_player
def appeal(request: HttpRequest, player: User, case_id: int) -> HttpResponse:
    case, form = _followed(player, case_id), AppealForm(request.POST, prefix="appeal")
    if not form.is_valid():
        return _render_case(request, case, player, form)
    filing.appeal(case.pk, player, form.cleaned_data["text"])
    messages.success(request, _("Your appeal has been sent."))
    return redirect(case)


def _report(request: HttpRequest, subject: Subject, **page: str) -> HttpResponse:
    filing.check_may_report(subject, player_of(request))
    form = ConductReportForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        try:
            # A visitor becomes a guest, so that the ruling can reach them.
            reporter, text = player_or_new_guest(request), form.cleaned_data["text"]
            case = filing.file_report(subject, reporter, text, address_of(request))
        except Refused as refusal:
            form.add_error("text", str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Your report is filed. You will be told here on the site."))
            return redirect(case)
    return render(request, "disputes/report.html", {"form": form, **page}, status=status)


def _followed(player: User, case_id: int) -> Case:
    # The same answer whether or not there is a case, so that nobody learns of a report.
    if case := filing.followed_by(player).filter(pk=case_id).first():
        return case
    raise Forbidden(_("You have no such case. If you have an account, log in."))


def _render_case(request: HttpRequest, case: Case, player: User, form: AppealForm) -> HttpResponse:
    rows: dict[str, Any] = {
        "report": case.reports.filter(by=player),
        "ruling": case.rulings.select_related("reversal"),
        "appeal": case.appeals.all() if case.person == player else [],
    }
    story = [{name: row, "at": row.at} for name, found in rows.items() for row in found]
    context = {
        "case": case,
        "story": sorted(story, key=lambda step: step["at"]),
        "appeal_form": form if filing.may_appeal(case, player) else None,
    }
    return render(request, "disputes/case.html", context)
