"""Reporting, opening and appealing such a case."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.disputes import cases, filing, moderators
from games.disputes.conduct import subjects
from games.disputes.conduct.effects import AGAINST_THE_PERSON
from games.disputes.conduct.subjects import Subject
from games.disputes.models import Act, Appeal, Case, Report, Ruling
from kagitoyna.core.errors import Forbidden, Refused


def check_may_report(subject: Subject, user: User | None) -> None:
    if subjects.answerable_for(subject) == user:
        raise Forbidden(_("You cannot report yourself."))


@transaction.atomic
def file_report(subject: Subject, user: User, text: str, address: str = "") -> Case:
    """Sending the same report twice files it once."""
    check_may_report(subject, user)
    with subjects.waiting_case(subject) as case:
        own = case.reports.filter(by=user)
        if own.filter(text=text).exists():
            return case
        if own.count() >= filing.MOST_REPORTS_A_SEAT:
            raise Refused(_("A moderator already has your reports about this."))
        filing.REPORTS.spend(user.pk)
        filing.REPORTS_AN_ADDRESS.spend(address)
        kind = subjects.kind_of_report(subject)
        case.reports.create(by=user, kind=kind, text=text, quoted=subjects.words_of(subject))
        case.version += 1
    return case


@transaction.atomic
def open_for(moderator: User, subject: Subject) -> Case:
    """A moderator needs no report."""
    with subjects.waiting_case(subject) as case:
        moderators.check_may_handle(moderator, case)
        if not (case.reports.exists() or case.acts.exists()):
            Act.objects.create(moderator=moderator, kind=Act.Kind.OPENED, case=case)
    return case


def followed_by(user: User) -> QuerySet[Case]:
    """Those who reported follow a case. The person learns of it only by a ruling against them."""
    against = Ruling.objects.filter(case__person=user, kind__in=AGAINST_THE_PERSON)
    reported = Report.objects.filter(by=user)
    return Case.objects.filter(Q(pk__in=against.values("case")) | Q(pk__in=reported.values("case")))


def may_appeal(case: Case, user: User) -> bool:
    """The person can, once after each ruling against them."""
    last = case.appeals.last()
    later = case.rulings.filter(pk__gt=last.against_id if last else 0, reversal=None)
    return case.person == user and later.filter(kind__in=AGAINST_THE_PERSON).exists()


def appeal(case_id: int, user: User, text: str) -> None:
    with cases.changing(case_id) as case:
        if not may_appeal(case, user):
            raise Refused(_("You can appeal once against a ruling, and there is no new one."))
        Appeal.objects.create(case=case, against=case.rulings.latest("id"), text=text)
        filing.send_to_bench(case)
