"""What such a case is about, and what that says at present."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from clubs import hiding as club_hiding
from clubs.models import Club
from games.disputes import cases
from games.disputes.models import Case, Report
from tournaments.models import Tournament
from tournaments.running import hiding

Subject = User | Tournament | Club
MOST_NAMES = 5


def answerable_for(subject: Subject) -> User:
    if isinstance(subject, Club):
        return subject.owner
    return subject.organiser if isinstance(subject, Tournament) else subject


def kind_of_report(subject: Subject) -> str:
    if isinstance(subject, Club):
        return Report.Kind.CLUB
    return Report.Kind.TEXT if isinstance(subject, Tournament) else Report.Kind.NAME


def words_of(subject: Subject) -> str:
    if isinstance(subject, Tournament):
        return hiding.text_of(subject)
    if isinstance(subject, Club):
        return club_hiding.text_of(subject)
    # A guest can sit at each table under another name.
    seats = subject.seats.filter(guest=True).order_by("-match_id")[:MOST_NAMES]
    used = [subject.name, *seats.values_list("name", flat=True)]
    return "\n".join(dict.fromkeys(filter(None, used)))


@contextmanager
def waiting_case(subject: Subject) -> Iterator[Case]:
    """The subject's case that has no ruling yet, locked. After a ruling a new one begins."""
    tournament = subject if isinstance(subject, Tournament) else None
    club = subject if isinstance(subject, Club) else None
    waiting = Case.objects.filter(state__in=Case.UNRULED)
    while True:
        found, _ = waiting.get_or_create(
            person=answerable_for(subject), tournament=tournament, club=club
        )
        with cases.changing(found.pk) as case:
            if case.state in Case.UNRULED:
                yield case
                return
