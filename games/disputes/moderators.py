"""The Hakem group, and who may handle which case."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from clubs import access
from games.disputes.models import Case
from games.matches.models import Match
from kagitoyna.core.errors import Forbidden
from tournaments.running import impartiality

GROUP = "Hakem"
SETTLE = "disputes.settle_case"
PERMISSIONS = {
    "disputes": ("settle_case", "view_case", "view_ruling", "view_act", "view_walkout"),
    "accounts": ("view_user", "view_ledgerentry", "view_sanction"),
    "matches": ("view_match", "view_loggedmove"),
    "rooms": ("view_room",),
    "clubs": ("view_club",),
}


def create_group(**signal: Any) -> None:
    """After every `migrate`, the group has exactly `PERMISSIONS`."""
    if "disputes" not in signal.get("apps", apps).all_models:
        return
    wanted = Q()
    for label, codenames in PERMISSIONS.items():
        # Django's own receiver may come after this one.
        create_permissions(apps.get_app_config(label), verbosity=0)
        wanted |= Q(content_type__app_label=label, codename__in=codenames)
    Group.objects.get_or_create(name=GROUP)[0].permissions.set(Permission.objects.filter(wanted))


def appoint(user: User) -> None:
    user.is_staff = True
    user.save(update_fields=["is_staff"])
    user.groups.add(Group.objects.get(name=GROUP))


def check_impartial(user: User, match: Match) -> None:
    impartiality.check_match(user, match)
    # The reports and the chat of another table can speak of the cards.
    if impartiality.is_to_play(user, match.deal_set_id):
        raise Forbidden(_("You are playing the same deals. Finish your own match first."))


def closed_to(user: User) -> QuerySet[Case]:
    """The cases about themselves and their own contests, which they may not even read."""
    for_points = impartiality.stakes_of(user).filter(tournament__rated=True).values("tournament")
    own = Q(person=user) | Q(tournament__in=for_points) | Q(club__in=access.clubs_run_by(user))
    return Case.objects.filter(own | Q(match__in=impartiality.closed_to(user)))


def check_may_read(user: User, case: Case) -> None:
    if case.match:
        check_impartial(user, case.match)
    elif case.person == user or (case.club and case.club in access.clubs_run_by(user)):
        raise Forbidden(_("This case is about you, so another moderator has to handle it."))
    elif case.tournament:
        impartiality.check_tournament(user, case.tournament)


def check_moderator(user: User) -> None:
    if not user.has_perm(SETTLE) or sanctions.suspension_of(user):
        raise Forbidden(_("Only a moderator can do that."))


def check_may_moderate(user: User, match: Match) -> None:
    check_moderator(user)
    check_impartial(user, match)


def check_may_handle(user: User, case: Case) -> None:
    check_moderator(user)
    check_may_read(user, case)
    if case.appeals.exists() and user not in appeal_bench(case):
        raise Forbidden(_("Your ruling was appealed, so another moderator has to handle this."))


def appeal_bench(case: Case) -> list[User]:
    """Who may hear the latest appeal, the least busy first.

    Moderators who gave none of the rulings; else all but the latest one's author; else that one.
    """
    against = case.appeals.latest("id").against
    authors = set(case.rulings.filter(pk__lte=against.pk).values_list("moderator", flat=True))
    bench = _impartial_moderators(case)
    return (
        [user for user in bench if user.pk not in authors]
        or [user for user in bench if user.pk != against.moderator_id]
        or bench
    )


def _impartial_moderators(case: Case) -> list[User]:
    staff = (
        User.objects.filter(is_staff=True, is_active=True)
        .annotate(load=Count("cases", filter=~Q(cases__state__in=Case.SETTLED)))
        .order_by("is_superuser", "load", "pk")
    )
    able = (user for user in staff if user.has_perm(SETTLE) and not sanctions.suspension_of(user))
    return [user for user in able if not closed_to(user).filter(pk=case.pk).exists()]
