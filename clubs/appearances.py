"""Which member each name in the club's real-card tournaments is, and keeping the two alike."""

from collections.abc import Collection, Sequence

from accounts.models import User
from clubs.models import Appearance, Club, Event, Member
from kagitoyna.core.text import alphabetical
from kagitoyna.rosters.names import same_key
from tournaments.models import Person
from tournaments.running.real_cards import names


def recognise(club: Club) -> None:
    """A member's name that was typed at the desk counts as if it had been picked from the list."""
    by_key = dict(club.members.named().values_list("name_key", "pk"))
    found = (
        Appearance(person_id=pk, member_id=by_key[key])
        for pk, name in _unknown(club)
        if (key := same_key(name)) in by_key
    )
    Appearance.objects.bulk_create(found, ignore_conflicts=True)


def recheck(event: Event) -> None:
    """The desk may have changed one member's name to another's, when the wrong one was ticked."""
    by_key = dict(event.club.members.named().values_list("name_key", "pk"))
    own = Appearance.objects.filter(person__tournament=event.tournament_id, person__erased=False)
    for pk, member_id, name in own.values_list("pk", "member", "person__written"):
        if (named := by_key.get(same_key(name), member_id)) != member_id:
            own.filter(pk=pk).update(member=named)
    recognise(event.club)


def is_unclaimed(club: Club, name: str) -> bool:
    """Whether someone off the list has played under it, whose results would go with the name."""
    key = same_key(name)
    return not club.members.named().filter(name_key=key) and any(
        same_key(other) == key for _pk, other in _unknown(club)
    )


def rename(member: Member) -> None:
    names.rename(_people([member]), member.name)


def give_account(member: Member) -> None:
    assert member.user
    names.link(_people([member]), member.user)


def erase(members: Sequence[Member]) -> None:
    names.erase(_people(members))


def names_of(people: Collection[int], users: Collection[int]) -> list[str]:
    named = Person.objects.filter(pk__in=people, erased=False).select_related("user")
    accounts = User.objects.filter(pk__in=users, is_active=True).values_list("username", flat=True)
    return sorted({*accounts, *map(str, named)}, key=alphabetical)


def _unknown(club: Club) -> list[tuple[int, str]]:
    theirs = Person.objects.filter(tournament__club_event__club=club, erased=False)
    return list(theirs.filter(appearance=None, user=None).values_list("pk", "written"))


def _people(members: Sequence[Member]) -> list[int]:
    own = Appearance.objects.filter(member__in=members, person__erased=False)
    return list(own.values_list("person", flat=True))
