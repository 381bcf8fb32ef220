"""The club's list: adding names, changing them, and taking them off."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from accounts.names import DELETED_NAME
from accounts.notices import notify
from clubs import access, appearances, hiding
from clubs.models import Club, Member
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.rosters.names import clean_name, same_key
from tournaments import store
from tournaments.models import Tournament

State = Member.State

MOST_MEMBERS = 500
# With those who have left or been erased, whose results stay.
MOST_EVER = 2000
MOST_HELPERS = 10


def room_for(club: Club) -> int:
    present = club.members.present().count()
    return max(0, min(MOST_MEMBERS - present, MOST_EVER - club.members.count()))


def check_room(club: Club, wanted: int = 1) -> None:
    if wanted > room_for(club):
        words = _("A club has %(most)d members at most, and %(ever)d with its former ones.")
        raise Refused(words % {"most": MOST_MEMBERS, "ever": MOST_EVER})


def names_in_use(club: Club) -> list[str]:
    """Adding the name of a former member with no account brings that member back."""
    held = club.members.named().exclude(user=None, state=State.REMOVED)
    return list(held.values_list("name", flat=True))


def holder_of(club: Club, name: str) -> Member | None:
    return club.members.named().filter(name_key=same_key(name)).first()


def add(club_id: int, by: User, names: Sequence[str]) -> int:
    """Returns how many were not on the list before. Sending a list twice adds it once."""
    with access.helping(club_id, by) as club:
        check_may_write(club, by)
        taken = set(map(same_key, names_in_use(club)))
        wanted = {same_key(name): name for name in map(clean_name, names)}
        new = {key: name for key, name in wanted.items() if key not in taken}
        check_room(club, len(new))
        former = club.members.filter(state=State.REMOVED, name_key__in=new)
        back = set(former.values_list("name_key", flat=True))
        former.update(state=State.PRESENT)
        Member.objects.bulk_create(
            Member(club=club).call(name) for key, name in new.items() if key not in back
        )
        appearances.recognise(club)
        return len(new)


def rename(club_id: int, by: User, member_id: int, name: str) -> None:
    with access.helping(club_id, by) as club:
        check_may_write(club, by)
        member, name = _member(club, member_id), clean_name(name)
        if holder_of(club, name) not in (None, member):
            raise Refused(_("%(name)s is on the club's list already.") % {"name": name})
        set_name(member, name)


def set_name(member: Member, name: str) -> None:
    """Their results under the old name stay theirs, and any under the new one become so."""
    appearances.recognise(member.club)
    member.call(name).save()
    appearances.recognise(member.club)
    appearances.rename(member)


def remove(club_id: int, by: User, member_id: int) -> None:
    """Their results stay, under their name."""
    with access.helping(club_id, by) as club:
        member = _subordinate(club, by, member_id)
        if member.is_present:
            _tell(member, gettext_noop("You were taken off the list of %(club)s."))
            _take_off(club, member, State.REMOVED)


def bring_back(club_id: int, by: User, member_id: int) -> None:
    with access.helping(club_id, by) as club:
        member = _member(club, member_id)
        if member.state == State.LEFT:
            raise Refused(_("Someone who left can only come back by joining again."))
        if not member.is_present:
            check_room(club)
            member.state = State.PRESENT
            member.save()
            _tell(member, gettext_noop("You are now a member of %(club)s."))


def erase(club_id: int, by: User, member_id: int) -> None:
    with access.helping(club_id, by) as club:
        member = _subordinate(club, by, member_id)
        if member.is_present:
            _tell(member, gettext_noop("You were taken off the list of %(club)s."))
        wipe(club, [member])


def leave(club_id: int, user: User, *, erasing: bool = False) -> None:
    with access.changing(club_id) as club:
        if user.pk == club.owner_id:
            raise Refused(_("The owner cannot leave. Hand the club over or close it first."))
        club.applications.filter(user=user).delete()
        for member in club.members.named().filter(user=user):
            if erasing:
                wipe(club, [member])
            elif member.is_present:
                _take_off(club, member, State.LEFT)


def set_helper(club_id: int, by: User, member_id: int, *, helper: bool) -> None:
    with access.owning(club_id, by) as club:
        member = _subordinate(club, by, member_id)
        if member.helper == helper:
            return
        if not helper:
            _take_off(club, member, member.state)
            return
        if not (member.user_id and member.is_present):
            raise Refused(_("A helper must be a member with an account."))
        if club.members.filter(helper=True).count() > MOST_HELPERS:
            raise Refused(_("A club has %(most)d helpers at most.") % {"most": MOST_HELPERS})
        member.helper = True
        member.save()
        _tell(member, gettext_noop("You are now a helper of %(club)s."))


def wipe(club: Club, members: Iterable[Member]) -> None:
    """The name goes from the club and its tournaments. The places stay, so nobody else's change."""
    members = list(members)
    appearances.recognise(club)
    for member in members:
        _take_off(club, member.call(DELETED_NAME), State.ERASED)
    appearances.erase(members)


def pass_events_on(club: Club, user_id: int | None) -> None:
    """Whoever no longer helps must not stay the organiser of the club's tournaments."""
    theirs = Tournament.objects.filter(club_event__club=club, organiser_id=user_id or 0)
    for tournament_id in theirs.exclude(organiser=club.owner_id).values_list("pk", flat=True):
        with store.changing(tournament_id) as tournament:
            tournament.organiser_id = club.owner_id


def check_may_write(club: Club, by: User) -> None:
    hiding.check_not_hidden(club)
    sanctions.check_may_publish(by)


def _take_off(club: Club, member: Member, state: str) -> None:
    if member.helper:
        pass_events_on(club, member.user_id)
    member.state, member.helper, member.seen_at = state, False, None
    member.save()


def _member(club: Club, member_id: int) -> Member:
    if member := club.members.named().filter(pk=member_id).first():
        return member
    raise Refused(_("That name is no longer on the club's list."))


def _subordinate(club: Club, by: User, member_id: int) -> Member:
    member = _member(club, member_id)
    if member.user_id == club.owner_id:
        raise Refused(_("The owner cannot leave. Hand the club over or close it first."))
    if member.helper and by.pk != club.owner_id:
        raise Forbidden(_("Only the club's owner can do that."))
    return member


def _tell(member: Member, text: str) -> None:
    if member.user_id:
        notify(member.user_id, text, member.club.get_absolute_url(), club=member.club.name)
