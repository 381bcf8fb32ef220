"""What a moderator does with a case, short of ruling on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import notices
from accounts.models import User
from games.disputes import moderators
from games.disputes.models import Act, Case, Question
from games.matches.models import Match, Seat
from kagitoyna.core.errors import Refused


@contextmanager
def changing(case_id: int) -> Iterator[Case]:
    """Lock the case and save it afterwards. An exception changes nothing."""
    with transaction.atomic():
        case = Case.objects.select_for_update(no_key=True).get(pk=case_id)
        yield case
        case.save()


@transaction.atomic
def open_for(moderator: User, match: Match) -> Case:
    """The match's case. A moderator needs no report to open one."""
    moderators.check_may_moderate(moderator, match)
    case, new = Case.objects.get_or_create(match=match)
    if new:
        Act.objects.create(moderator=moderator, kind=Act.Kind.OPENED, case=case)
    return case


def claim(moderator: User, case_id: int, *, take_over: bool = False) -> None:
    with changing(case_id) as case:
        hold(moderator, case, take_over=take_over)


def release(moderator: User, case_id: int) -> None:
    with changing(case_id) as case:
        if case.moderator != moderator:
            raise Refused(_("This case is not yours to give back."))
        case.moderator = None
        if case.state in (Case.State.CLAIMED, Case.State.ASKED):
            case.state = Case.State.OPEN
        Act.objects.create(moderator=moderator, kind=Act.Kind.RELEASED, case=case)


def ask(moderator: User, case_id: int, seat: Seat, text: str) -> None:
    with changing(case_id) as case:
        hold(moderator, case)
        if Question.objects.get_or_create(case=case, seat=seat, text=text, answered_at=None)[1]:
            if case.state == Case.State.CLAIMED:
                case.state = Case.State.ASKED
            Act.objects.create(moderator=moderator, kind=Act.Kind.ASKED, case=case, seat=seat)
            tell(case, seat, gettext_noop("A moderator has a question for you about a match."))


def hold(moderator: User, case: Case, *, take_over: bool = False) -> None:
    """Inside `changing`. Asking or ruling claims a case that nobody holds."""
    moderators.check_may_handle(moderator, case)
    if not take_over:
        check_not_anothers(moderator, case)
    if case.moderator != moderator:
        kind = Act.Kind.TOOK_OVER if case.moderator else Act.Kind.CLAIMED
        Act.objects.create(moderator=moderator, kind=kind, case=case)
        case.moderator = moderator
    if case.state == Case.State.OPEN:
        case.state = Case.State.CLAIMED


def check_not_anothers(moderator: User, case: Case) -> None:
    if case.moderator and case.moderator != moderator:
        words = _("%(name)s has claimed this case. Nothing was changed.")
        raise Refused(words % {"name": case.moderator.name})


def tell(case: Case, seat: Seat, text: str, **params: str) -> None:
    """Whoever is told about a case may follow it."""
    if seat.user_id:
        case.parties.add(seat)
        notices.notify(seat.user_id, text, case.get_absolute_url(), **params)
