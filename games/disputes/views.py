"""The players' side. A party sees its own words and the rulings, and never another's report."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.players import player_of
from games.disputes import filing
from games.disputes.conduct.filing import followed_by
from games.disputes.forms import AnswerForm, AppealForm, ReportForm
from games.disputes.models import Case
from games.matches import access
from games.matches.models import Match, Seat
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import address_of

CASES_A_PAGE = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def file(request: HttpRequest, code: str) -> HttpResponse:
    match, player = get_object_or_404(Match, code=code), player_of(request)
    seat = filing.seat_to_file_from(match, player)
    form = ReportForm(seat, request.POST if request.method == "POST" else None, request.GET)
    status = 200
    if form.is_valid():
        try:
            address = address_of(request)
            case = filing.file_report(match, player, address=address, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("text", str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Your report is filed. You will be told here on the site."))
            return redirect(case)
    context = {"form": form, "match": match, "has_case": seat.cases.exists()}
    return render(
        request, "disputes/file.html", context | {"hours": filing.FILING_HOURS}, status=status
    )


@never_cache
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    cases = Case.objects.none()
    if player:
        of_matches = Case.objects.filter(parties__user=player)
        cases = Case.objects.filter(Q(pk__in=of_matches) | Q(pk__in=followed_by(player)))
    cases = (
        cases.select_related("match", "person", "tournament", "club")
        .defer("match__live")
        .order_by("-pk")
    )
    page = Paginator(cases, CASES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "disputes/mine.html", {"page_obj": page, "hours": filing.FILING_HOURS})


@never_cache
@require_safe
def case_page(request: HttpRequest, code: str) -> HttpResponse:
    return _render_case(request, *_party(request, code))


@require_POST
def answer(request: HttpRequest, code: str, question_id: int) -> HttpResponse:
    case, seat = _party(request, code)
    form = AnswerForm(request.POST, prefix=f"answer-{question_id}")
    if not form.is_valid():
        return _render_case(request, case, seat, form)
    filing.answer(case.pk, seat, question_id, form.cleaned_data["text"])
    messages.success(request, _("Your answer has been sent."))
    return redirect(case)


@require_POST
def appeal(request: HttpRequest, code: str) -> HttpResponse:
    case, seat = _party(request, code)
    form = AppealForm(request.POST, prefix="appeal")
    if not form.is_valid():
        return _render_case(request, case, seat, form)
    filing.appeal(case.pk, seat, form.cleaned_data["text"])
    messages.success(request, _("Your appeal has been sent."))
    return redirect(case)


def _party(request: HttpRequest, code: str) -> tuple[Case, Seat]:
    # The same answer whether or not there is a case, so that nobody learns of a report.
    player = player_of(request)
    seats = Seat.objects.filter(match__code=code, user=player, cases__isnull=False)
    seat = seats.first() if player else None
    if seat is None:
        raise Forbidden(_("You have no case about this match. If you have an account, log in."))
    return seat.cases.get(), seat


def _render_case(request: HttpRequest, case: Case, seat: Seat, sent: Any = None) -> HttpResponse:
    """`sent` is a form that came back with errors."""

    def form(kind: type[AnswerForm | AppealForm], prefix: str) -> Any:
        return sent if sent and sent.prefix == prefix else kind(prefix=prefix)

    story: list[dict[str, Any]] = [
        *({"report": report, "at": report.at} for report in seat.reports.all()),
        *({"appeal": appeal, "at": appeal.at} for appeal in case.appeals.filter(seat=seat)),
        *(
            {"question": asked, "at": asked.at, "form": form(AnswerForm, f"answer-{asked.pk}")}
            for asked in seat.questions.all()
        ),
        *(
            {"ruling": ruling, "at": ruling.at, "change": ruling.changes[seat.index]}
            for ruling in case.rulings.select_related("seat", "reversal")
        ),
    ]
    context = {
        "case": case,
        "match": case.disputed_match,
        "story": sorted(story, key=lambda step: step["at"]),
        "may_replay": access.may_replay(case.disputed_match, seat.user),
        "appeal_form": form(AppealForm, "appeal") if filing.may_appeal(case, seat) else None,
    }
    return render(request, "disputes/case.html", context)
