"""What every act of the organiser of a real-card tournament begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from kagitoyna.core.errors import Refused
from tournaments.models import Person, Tournament
from tournaments.running import organising


@contextmanager
def acting(tournament_id: int, by: User, *, when_over: bool = False) -> Iterator[Tournament]:
    with organising.acting(tournament_id, by, when_over=when_over) as tournament:
        check_real(tournament)
        yield tournament


def check_real(tournament: Tournament) -> None:
    if not tournament.real_cards:
        raise Refused(_("That is only for a tournament with real cards."))


def person_in(tournament: Tournament, person_id: int) -> Person:
    person = tournament.persons.filter(pk=person_id).select_related("entrant", "user").first()
    if person is None:
        raise Refused(_("That entrant is not in this tournament."))
    return person
