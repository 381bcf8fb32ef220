"""What a player does with a case: report, answer and appeal."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.models import User
from games.disputes import cases, effects, moderators
from games.disputes.models import Appeal, Case, Report, Ruling
from games.matches.models import Match, Seat
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit

FILING_HOURS = 72
MOST_REPORTS_A_SEAT = 3
REPORTS = Limit("reports", 5, 3600)
# A guest costs nothing to make, so the address is counted too.
REPORTS_AN_ADDRESS = Limit("reports-an-address", 60, 3600)


def takes_reports(match: Match) -> bool:
    return not match.ended_at or timezone.now() <= match.ended_at + timedelta(hours=FILING_HOURS)


def seat_to_file_from(match: Match, user: User | None) -> Seat:
    seat = match.seats.filter(user=user).first() if user else None
    if seat is None:
        raise Forbidden(_("Only the players of a match can report it."))
    if not takes_reports(match):
        words = _("A match can be reported for %(hours)d hours after it ends, and that is over.")
        raise Refused(words % {"hours": FILING_HOURS})
    return seat


@transaction.atomic
def file_report(
    match: Match,
    user: User | None,
    kind: str,
    text: str,
    concerns: Iterable[Seat] = (),
    deal: int | None = None,
    move: int | None = None,
    address: str = "",
) -> Case:
    """Sending the same report twice files it once. A new one reopens a settled case."""
    seat = seat_to_file_from(match, user)
    with cases.changing(Case.objects.get_or_create(match=match)[0].pk) as case:
        if seat.reports.filter(kind=kind, text=text).exists():
            return case
        if seat.reports.count() >= MOST_REPORTS_A_SEAT:
            words = _("You can file at most %(most)d reports on one match.")
            raise Refused(words % {"most": MOST_REPORTS_A_SEAT})
        REPORTS.spend(seat.user_id)
        REPORTS_AN_ADDRESS.spend(address)
        report = Report(case=case, seat=seat, kind=kind, text=text, deal=deal, move=move)
        report.save()
        report.concerns.set(concerns)
        case.parties.add(seat)
        case.version += 1
        if case.is_settled:
            case.state, case.moderator, case.waiting_since = Case.State.OPEN, None, report.at
    return case


def answer(case_id: int, seat: Seat, question_id: int, text: str) -> None:
    with cases.changing(case_id) as case:
        unanswered = case.questions.filter(answered_at=None)
        mine = unanswered.filter(pk=question_id, seat=seat)
        if not mine.update(answer=text, answered_at=timezone.now()):
            raise Refused(_("That question is not waiting for your answer."))
        case.version += 1
        if case.state == Case.State.ASKED and not unanswered.exists():
            case.state = Case.State.CLAIMED
        _tell_moderator(case, gettext_noop("A player has answered in case %(number)s."))


def may_appeal(case: Case, seat: Seat) -> bool:
    """Once after a ruling, and again after each later one that goes against the player."""
    last = case.appeals.filter(seat=seat).last()
    if last is None:
        return case.rulings.exists()
    later = case.rulings.filter(pk__gt=last.against_id, reversal=None)
    return any(_goes_against(ruling, seat) for ruling in later)


def _goes_against(ruling: Ruling, seat: Seat) -> bool:
    if change := ruling.changes[seat.index]:
        return bool(change < 0)
    if undone := ruling.reverses:
        return undone.kind in effects.ON_THE_RESULT and undone.seat != seat
    return ruling.seat == seat or ruling.kind in (*effects.ON_THE_RESULT, Ruling.Kind.DISMISS)


def appeal(case_id: int, seat: Seat, text: str) -> None:
    with cases.changing(case_id) as case:
        if not may_appeal(case, seat):
            raise Refused(_("You can appeal once against a ruling, and there is no new one."))
        Appeal.objects.create(case=case, seat=seat, against=case.rulings.latest("id"), text=text)
        send_to_bench(case)


def send_to_bench(case: Case) -> None:
    """Inside `changing`, after an appeal."""
    case.version += 1
    if case.state != Case.State.APPEALED:
        case.state, case.waiting_since = Case.State.APPEALED, timezone.now()
        case.moderator = next(iter(moderators.appeal_bench(case)), None)
        _tell_moderator(case, gettext_noop("The appeal in case %(number)s is yours to hear."))


def _tell_moderator(case: Case, text: str) -> None:
    if case.moderator_id:
        url = reverse("admin:disputes_case_change", args=[case.pk])
        notices.notify(case.moderator_id, text, url, number=case.pk)
