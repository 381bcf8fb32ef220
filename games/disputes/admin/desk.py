"""The page of a case, and what its buttons do."""

from typing import Any, cast

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from clubs.models import Club
from games.disputes import cases, effects, moderators, rulings
from games.disputes.admin.evidence import conduct_evidence_for, evidence_for
from games.disputes.admin.forms import QuestionForm, RulingForm
from games.disputes.conduct import filing
from games.disputes.models import Case
from games.matches.models import Match
from kagitoyna.core.errors import Refused
from tournaments.models import Tournament
from tournaments.running import impartiality


def case_page(request: HttpRequest, case: Case) -> HttpResponse:
    moderator = cast(User, request.user)
    try:
        moderators.check_may_read(moderator, case)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("admin:disputes_case_changelist")
    if request.method != "POST":
        return _evidence_page(request, case)
    try:
        moderators.check_moderator(moderator)
        return _act(request, moderator, case)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _evidence_page(request, Case.objects.get(pk=case.pk), refusal.status)


def open_case(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.defer("live"), code=code)
    return _back_to(cases.open_for(cast(User, request.user), match))


def open_person(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id, is_active=True)
    return _back_to(filing.open_for(cast(User, request.user), person))


def open_tournament(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    return _back_to(filing.open_for(cast(User, request.user), tournament))


def open_club(request: HttpRequest, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code, closed_at=None)
    return _back_to(filing.open_for(cast(User, request.user), club))


def _act(request: HttpRequest, moderator: User, case: Case) -> HttpResponse:
    button = request.POST.get("do")
    if button in ("claim", "take_over"):
        cases.claim(moderator, case.pk, take_over=button == "take_over")
    elif button == "release":
        cases.release(moderator, case.pk)
    elif button == "ask" and (question := QuestionForm(case, request.POST)).is_valid():
        cases.ask(moderator, case.pk, **question.cleaned_data)
        messages.success(request, _("The question has been sent."))
    elif button in ("preview", "confirm") and (form := RulingForm(case, request.POST)).is_valid():
        return _rule(request, moderator, form)
    else:
        if button != "edit":
            messages.error(request, _("Nothing was done: the form is not complete."))
        return _evidence_page(request, case)
    return _back_to(case)


def _rule(request: HttpRequest, moderator: User, form: RulingForm) -> HttpResponse:
    ruling, status = form.ruling_by(moderator), 200
    if request.POST["do"] == "confirm":
        try:
            rulings.confirm(ruling, request.POST.get("fingerprint", "").replace("\0", ""))
        except rulings.EffectChanged as change:
            messages.error(request, str(change))
            status = change.status
        else:
            messages.success(request, _("Ruling given: %(ruling)s.") % {"ruling": ruling})
            return _back_to(ruling.case)
    context = {
        "title": _("Confirm the ruling"),
        "form": form,
        "ruling": ruling,
        "effect": rulings.preview(ruling),
        "shown_to_entrants": ruling.case.match_id
        and impartiality.entered_at(moderator, ruling.case.match_id),
        "standing": [other for other in effects.in_force(ruling.case) if other != ruling.reverses],
    }
    return _render(request, "confirm.html", ruling.case, context, status)


def _evidence_page(request: HttpRequest, case: Case, status: int = 200) -> HttpResponse:
    """After a POST, the form that was sent keeps what was typed."""
    moderator, sent = cast(User, request.user), request.POST
    context = {
        "title": f"{case}: {case.match or case.topic}",
        "obstacle": _obstacle(moderator, case),
        "form": RulingForm(case, sent if "reason" in sent else None),
        "question_form": QuestionForm(case, sent if sent.get("do") == "ask" else None),
    }
    if case.match_id is None:
        context |= conduct_evidence_for(case)
        return _render(request, "conduct_case.html", case, context, status)
    return _render(request, "case.html", case, context | evidence_for(case, moderator), status)


def _obstacle(moderator: User, case: Case) -> str:
    try:
        moderators.check_may_handle(moderator, case)
    except Refused as refusal:
        return str(refusal)
    return ""


def _render(
    request: HttpRequest, template: str, case: Case, context: dict[str, Any], status: int
) -> HttpResponse:
    frame = {**admin.site.each_context(request), "case": case, "is_nav_sidebar_enabled": False}
    return render(request, f"admin/disputes/{template}", frame | context, status=status)


def _back_to(case: Case) -> HttpResponse:
    return redirect("admin:disputes_case_change", case.pk)
