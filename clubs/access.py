"""Who may see a club and who may change it. Every change is made under the club's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from clubs.models import Club, Member
from kagitoyna.core.errors import Forbidden, Refused


def membership(club: Club, user: User | None) -> Member | None:
    return club.members.present().filter(user=user).first() if user else None


def clubs_run_by(user: User) -> QuerySet[Club]:
    return Club.objects.filter(members__user=user, members__helper=True)


def may_look_in(club: Club, user: User | None, member: Member | None) -> bool:
    """At its names, events and results. Anyone with the link sees its front and can ask to join."""
    return bool(member or club.seen_by != Club.SeenBy.MEMBERS or (user and user.is_staff))


def check_helper(club: Club, user: User | None) -> None:
    member = membership(club, user)
    if not (member and member.helper):
        raise Forbidden(_("Only the club's owner and helpers can do that."))


def check_owner(club: Club, user: User | None) -> None:
    if user is None or user.pk != club.owner_id:
        raise Forbidden(_("Only the club's owner can do that."))


def check_account(user: User) -> None:
    if user.is_guest:
        raise Forbidden(_("That is for accounts. Log in or register first."))
    sanctions.check_may_play(user)


@contextmanager
def locked(club_id: int) -> Iterator[Club]:
    """A club is always locked before its tournaments and rooms."""
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club_id)


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    with locked(club_id) as club:
        if club.closed_at:
            raise Refused(_("This club has closed."))
        yield club


@contextmanager
def helping(club_id: int, by: User) -> Iterator[Club]:
    with changing(club_id) as club:
        check_helper(club, by)
        sanctions.check_may_play(by)
        yield club


@contextmanager
def owning(club_id: int, by: User) -> Iterator[Club]:
    with helping(club_id, by) as club:
        check_owner(club, by)
        yield club
