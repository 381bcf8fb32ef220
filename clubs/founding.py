"""A club from its founding to its closing, and what its owner alone decides."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from accounts.notices import notify
from clubs import access, hiding, members
from clubs.models import Club, Member
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.rooms import options
from games.rules import GAMES
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import Tournament
from tournaments.running import organising

MOST_CLUBS_OWNED = 5
# Stored like any other name, and so not translated.
CLOSED_NAME = "Kapanan kulüp"


@transaction.atomic
def found(owner: User, game: str, **fields: Any) -> Club:
    """`fields` are those of `Club`. The table starts with the game's usual rules."""
    access.check_account(owner)
    sanctions.check_may_publish(owner)
    _check_may_own_more(owner)
    terms = options.as_terms(GAMES[game], {}) | {"turn_seconds": USUAL_TURN_SECONDS}
    club = Club.objects.create(owner=owner, game=game, private=True, **terms | fields)
    Member(club=club, user=owner, helper=True).call(owner.name).save()
    return club


def edit(club_id: int, by: User, **fields: Any) -> None:
    with access.owning(club_id, by) as club:
        changed = {name for name, value in fields.items() if getattr(club, name) != value}
        if changed & hiding.IN_ITS_PLACE.keys():
            members.check_may_write(club, by)
        Club.objects.filter(pk=club.pk).update(**fields)
        if "seen_by" in changed and fields["seen_by"] != Club.SeenBy.ALL:
            _unlist_events(club)


def set_house_rules(club_id: int, by: User, **terms: Any) -> None:
    """Rooms that are open keep the rules that their people sat down to."""
    with access.helping(club_id, by) as club:
        Club.objects.filter(pk=club.pk).update(**terms | {"private": True})


def hand_over(club_id: int, by: User, member_id: int) -> None:
    with access.owning(club_id, by) as club:
        heir = club.members.filter(pk=member_id, helper=True).first()
        if heir is None or heir.user is None:
            raise Refused(_("A club can only be handed over to one of its helpers."))
        if heir.user != by:
            _check_may_own_more(heir.user)
            _crown(club, heir)


def close(club_id: int, by: User) -> None:
    with access.changing(club_id) as club:
        access.check_owner(club, by)
        running = _tournaments(club).filter(phase__in=Tournament.RUNNING).first()
        if running:
            words = _("%(tournament)s is being played. Let it end or cancel it first.")
            raise Refused(words % {"tournament": running})
        _dissolve(club)


def lose_owner(club: Club) -> None:
    """Their account is going. A helper takes over, or else a member; with neither, it closes."""
    others = club.members.present().exclude(user=None).exclude(user=club.owner_id)
    if heir := others.order_by("-helper", "joined_at", "pk").first():
        _crown(club, heir)
    else:
        _dissolve(club)


def _crown(club: Club, heir: Member) -> None:
    assert heir.user_id
    club.owner_id, heir.helper = heir.user_id, True
    club.save()
    heir.save()
    text = gettext_noop("You are now the owner of %(club)s.")
    notify(heir.user_id, text, club.get_absolute_url(), club=club.name)


def _dissolve(club: Club) -> None:
    """Its finished tournaments stay, without the names that the list gave them."""
    for pk in _tournaments(club).exclude(phase__in=Tournament.OVER).values_list("pk", flat=True):
        with store.changing(pk) as tournament:
            if not tournament.over:
                organising.call_off(tournament, None, "")
    for member in club.members.present().exclude(user=None).exclude(user=club.owner_id):
        notify(member.user_id or 0, gettext_noop("%(club)s has closed."), club=club.name)
    members.wipe(club, club.members.named())
    for rows in (club.events, club.weeklies, club.seasons, club.applications, club.members):
        rows.all().delete()
    club.rooms.all().delete()
    club.matches.all().delete()
    club.name, club.description, club.withheld = CLOSED_NAME, "", None
    club.seen_by, club.closed_at = Club.SeenBy.MEMBERS, timezone.now()
    club.save()


def _unlist_events(club: Club) -> None:
    for pk in _tournaments(club).filter(private=False).values_list("pk", flat=True):
        with store.changing(pk) as tournament:
            tournament.private = True


def _tournaments(club: Club) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club_event__club=club)


def _check_may_own_more(user: User) -> None:
    if user.owned_clubs.filter(closed_at=None).count() >= MOST_CLUBS_OWNED:
        words = _("%(name)s owns %(most)d clubs already, which is the most that one account can.")
        raise Refused(words % {"name": user.name, "most": MOST_CLUBS_OWNED})
