"""Written names: correcting, erasing and giving one to an account. Callers check who may."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from kagitoyna.rosters.names import clean_name
from tournaments import store
from tournaments.models import ERASED_NAME, Claim, Entrant, Person, Tournament
from tournaments.running.real_cards import seating


@transaction.atomic
def rename(person_ids: Iterable[int], name: str) -> None:
    for tournament, persons in _by_tournament(person_ids):
        for person in persons:
            change(tournament, person, written=clean_name(name), erased=False)


@transaction.atomic
def erase(person_ids: Iterable[int]) -> None:
    """The results stay, under a name that is nobody's."""
    for tournament, persons in _by_tournament(person_ids):
        for person in persons:
            erase_one(tournament, person)


@transaction.atomic
def link(person_ids: Iterable[int], user: User) -> None:
    """Not in a tournament where the account already is."""
    for tournament, persons in _by_tournament(person_ids):
        if not is_in(tournament, user) and not persons[0].erased:
            link_one(tournament, persons[0], user)


@transaction.atomic
def follow_account(user: User) -> None:
    """Where it plays under the account's name, the pads have a copy of that."""
    own = Person.objects.filter(user=user, written="").values_list("pk", flat=True)
    for tournament, persons in _by_tournament(own):
        copy_to_entrant(tournament, persons[0].entrant)


def is_in(tournament: Tournament, user: User) -> bool:
    entered = Q(user=user) | (Q(partner=user) & ~Q(state=Entrant.State.INVITED))
    return tournament.entrants.filter(entered | Q(persons__user=user)).exists()


def erase_one(tournament: Tournament, person: Person) -> None:
    person.claims.all().delete()
    change(tournament, person, written=ERASED_NAME, user=None, erased=True)


def link_one(tournament: Tournament, person: Person, user: User) -> None:
    Claim.objects.filter(Q(person=person) | Q(person__tournament=tournament, user=user)).delete()
    change(tournament, person, written=person.name, user=user)


def change(tournament: Tournament, person: Person, **fields: object) -> None:
    Person.objects.filter(pk=person.pk).update(**fields)
    copy_to_entrant(tournament, person.entrant)


def copy_to_entrant(tournament: Tournament, entrant: Entrant) -> None:
    """The entrant's row and its tables' pads repeat what its persons say."""
    entrant.take_people(entrant.persons.filter(until_round=None).order_by("slot"))
    entrant.save(update_fields=["written", "user", "partner"])
    seating.reseat(tournament, store.tables_of(tournament).filter(chairs__entrant=entrant))


def _by_tournament(person_ids: Iterable[int]) -> Iterator[tuple[Tournament, list[Person]]]:
    """Each under its lock."""
    found: dict[int, list[Person]] = defaultdict(list)
    for person in Person.objects.filter(pk__in=list(person_ids)).select_related("entrant", "user"):
        found[person.tournament_id].append(person)
    for tournament_id in sorted(found):
        with store.changing(tournament_id) as tournament:
            yield tournament, found[tournament_id]
