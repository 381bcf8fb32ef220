"""What the apps below tell the clubs, and ask of them."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import erasing, exporting, renamed
from clubs import access, founding, joining, members, table
from clubs.models import Appearance, Club, Event, Member, Placing
from clubs.seasons import placings
from games.rooms.models import Room
from kagitoyna.core.errors import Forbidden
from kagitoyna.core.queries import written_once
from kagitoyna.rosters.names import same_key
from tournaments import signals
from tournaments.models import Person, Tournament
from tournaments.running import impartiality

signals.PANELS.append("clubs/_panel.html")


@receiver(post_save, sender=Room)
def follow_room(instance: Room, created: bool, **_signal: Any) -> None:
    """In the room's own transaction, so that a crash loses no match from the tally."""
    table.follow(instance, is_new=created)


@receiver(signals.asking_who_runs)
def is_helper(tournament: Tournament, user: User, **_signal: Any) -> bool:
    return bool(_helping(tournament.pk, user.pk))


@receiver(signals.entering)
def check_member(tournament: Tournament, user: User, **_signal: Any) -> None:
    event = Event.objects.filter(tournament=tournament, members_only=True).first()
    if event and not access.membership(event.club, user):
        words = _("This tournament is for the members of %(club)s, and %(name)s is not one.")
        raise Forbidden(words % {"club": event.club.name, "name": user.name})


@receiver(signals.viewing)
def check_reader(tournament: Tournament, user: User | None, **_signal: Any) -> None:
    for club in _closed_club(tournament.pk) if tournament.private else ():
        sees = access.may_look_in(club, user, access.membership(club, user))
        if not (sees or (user and impartiality.is_entrant(user, tournament))):
            raise Forbidden(_("Only the club's members can see this. Log in, or join the club."))


@receiver(signals.standings_settled)
def note_placings(tournament: Tournament, **_signal: Any) -> None:
    for event in Event.objects.filter(tournament=tournament):
        placings.note(event, tournament)


@receiver(signals.name_claimed)
def follow_claim(person: Person, user: User, **_signal: Any) -> None:
    """Afterwards, because a club is never locked while one of its tournaments is."""
    if event := Event.objects.filter(tournament=person.tournament_id).first():
        transaction.on_commit(lambda: joining.follow_claim(event.club_id, person.pk, user))


@receiver(signals.name_erased)
def forget_appearance(person: Person, **_signal: Any) -> None:
    """Or the season's table would still say whose result it was."""
    Appearance.objects.filter(person=person).delete()


@receiver(renamed)
def follow_name(user: User, **_signal: Any) -> None:
    """Where a club knows them by the account's name, which a moderator may just have removed."""
    former = map(same_key, user.former_names.values_list("name", flat=True))
    keys = set(former) - {same_key(user.name)}
    for application in user.club_applications.all():
        if same_key(application.name) in keys:
            application.name = user.name
            application.save()
    for member in user.memberships.named().filter(name_key__in=keys).order_by("club"):
        with access.locked(member.club_id) as club:
            is_taken = members.holder_of(club, user.name)
            members.set_name(member, f"{user.name} ({member.pk})" if is_taken else user.name)


@receiver(exporting)
def export(user: User, **_signal: Any) -> dict[str, Any]:
    of_club = {"club_name": F("club__name"), "club_code": F("club__code")}
    own = Placing.objects.filter(
        Q(user=user) | Q(person__user=user) | Q(person__appearance__member__user=user)
    )
    night = {"tournament": F("event__tournament__code"), "season": F("event__season__name")}
    founded = ("name", "code", "description", "withheld", "founded_at")
    return {
        "club_memberships": list(
            user.memberships.values("name", "state", "helper", "joined_at", "seen_at", **of_club)
        ),
        "club_requests": list(user.club_applications.values("name", "at", **of_club)),
        "club_results": list(own.order_by("event").values("place", "points", **night)),
        "clubs_owned": list(user.owned_clubs.filter(closed_at=None).values(*founded)),
    }


@receiver(erasing)
def leave_clubs(user: User, **_signal: Any) -> None:
    user.club_applications.all().delete()
    for club_id in user.memberships.order_by("club").values_list("club", flat=True):
        with access.locked(club_id) as club:
            if club.owner_id == user.pk:
                founding.lose_owner(club)
            members.wipe(club, club.members.filter(user=user))


@written_once
def _helping(tournament_id: int, user_id: int) -> QuerySet[Member]:
    helpers = Member.objects.filter(user=user_id, helper=True)
    return helpers.filter(club__events__tournament=tournament_id).only("pk")


@written_once
def _closed_club(tournament_id: int) -> QuerySet[Club]:
    return Club.objects.filter(
        seen_by=Club.SeenBy.MEMBERS, events__tournament=tournament_id, events__members_only=True
    )
