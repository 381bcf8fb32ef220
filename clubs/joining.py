"""An account joins a club, or claims a name that is on its list."""

from contextlib import suppress

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Notice, User
from accounts.notices import notify
from clubs import access, appearances, members
from clubs.models import Application, Club, Member
from kagitoyna.core.errors import Refused
from kagitoyna.rosters.names import clean_name

MOST_APPLICATIONS = 300
MOST_CLUBS_JOINED = 50


def join(club_id: int, user: User, name: str = "") -> bool:
    """Returns False if a helper has to agree first, as to any claim but a helper's own."""
    with access.changing(club_id) as club:
        access.check_account(user)
        own = club.members.filter(user=user).first()
        known_as = own.name if own and own.state != Member.State.ERASED else user.name
        name = clean_name(name) if name.strip() else known_as
        if name != known_as:
            members.check_may_write(club, user)
        claimed = _claimed(club, user, name)
        if own and own.is_present:
            if claimed is None and members.holder_of(club, name) != own:
                raise Refused(_("%(name)s is not on the club's list.") % {"name": name})
            if claimed and own.helper:
                _admit(club, user, name, claimed)
            if claimed is None or own.helper:
                return True
        elif user.memberships.present().count() >= MOST_CLUBS_JOINED:
            words = _("An account can be in %(most)d clubs at most.")
            raise Refused(words % {"most": MOST_CLUBS_JOINED})
        is_claim = claimed or appearances.is_unclaimed(club, name)
        if is_claim or club.by_approval or club.hidden or (own and own.state in Member.KEPT_OUT):
            _apply(club, user, name)
            return False
        _admit(club, user, name, None)
        return True


def withdraw(club_id: int, user: User) -> None:
    with access.changing(club_id) as club:
        club.applications.filter(user=user).delete()


def approve(club_id: int, by: User, application_id: int, member_id: int | None = None) -> None:
    """With `member_id`, as that name of the list, whatever name they gave."""
    with access.helping(club_id, by) as club:
        application = _application(club, application_id)
        user, claimed = application.user, None
        if member_id:
            claimed = club.members.named().filter(pk=member_id, user=None).first()
            if claimed is None:
                raise Refused(_("That name has been claimed or erased meanwhile."))
        elif _claimed(club, user, application.name):
            words = _("%(name)s is on the club's list already. Say whether this is that person.")
            raise Refused(words % {"name": application.name})
        _admit(club, user, application.name, claimed)
        text = gettext_noop("You are now a member of %(club)s.")
        notify(user.pk, text, club.get_absolute_url(), club=club.name)


def decline(club_id: int, by: User, application_id: int) -> None:
    with access.helping(club_id, by) as club:
        application = _application(club, application_id)
        application.delete()
        text = gettext_noop("%(club)s did not accept your request.")
        notify(application.user_id, text, club.get_absolute_url(), club=club.name)


def follow_claim(club_id: int, person_id: int, user: User) -> None:
    """A helper has agreed on a tournament's page whose name this is, so it is theirs here too."""
    with suppress(Refused), access.changing(club_id) as club:
        appearances.recognise(club)
        unclaimed = club.members.present().filter(user=None)
        if claimed := unclaimed.filter(appearances__person=person_id).first():
            _admit(club, user, claimed.name, claimed)


def _application(club: Club, application_id: int) -> Application:
    if application := club.applications.filter(pk=application_id).first():
        return application
    raise Refused(_("That request has been answered or withdrawn meanwhile."))


def _claimed(club: Club, user: User, name: str) -> Member | None:
    holder = members.holder_of(club, name)
    if holder and holder.user_id not in (None, user.pk):
        words = _("Another member is called %(name)s. Add something that tells you apart.")
        raise Refused(words % {"name": name})
    return holder if holder and holder.user_id is None else None


def _apply(club: Club, user: User, name: str) -> None:
    if club.applications.exclude(user=user).count() >= MOST_APPLICATIONS:
        raise Refused(_("Too many requests are waiting at this club. Try again later."))
    club.applications.update_or_create(user=user, defaults={"name": name})
    url = reverse("clubs:members", args=[club.code])
    # One unread notice stands for any number of requests.
    told = Notice.objects.filter(url=url, read=False, user__memberships__club=club).values("user")
    for helper in club.members.filter(helper=True).exclude(user__in=told):
        text = gettext_noop("Someone is waiting for an answer from %(club)s.")
        notify(helper.user_id or 0, text, url, club=club.name)


def _admit(club: Club, user: User, name: str, claimed: Member | None) -> None:
    own = club.members.filter(user=user).first()
    if not any(each and each.is_present for each in (own, claimed)):
        members.check_room(club)
    member = claimed or (own or Member(club=club)).call(name)
    if own and claimed:
        # One person who was on the list twice.
        own.appearances.update(member=claimed)
        claimed.helper = own.helper
        own.delete()
    member.user, member.state = user, Member.State.PRESENT
    member.save()
    club.applications.filter(user=user).delete()
    appearances.recognise(club)
    appearances.give_account(member)
