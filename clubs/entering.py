"""A helper enters members in an event, straight from the club's list."""

from collections.abc import Sequence
from random import SystemRandom

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs import access, appearances
from clubs.models import Appearance, Event, Member
from kagitoyna.core.errors import Refused
from kagitoyna.rosters.names import same_key
from tournaments import store
from tournaments.models import Entrant, Person, Tournament
from tournaments.running import entries
from tournaments.running.real_cards import field


def who_is_in(event: Event, members: Sequence[Member]) -> set[int]:
    """The ids of these members, however they were entered."""
    people = Person.objects.filter(tournament=event.tournament_id)
    rows = list(people.values_list("appearance__member", "user", "written"))
    known = {member for member, _user, _name in rows}
    keys = {same_key(name) for member, _user, name in rows if not member}
    entered = event.tournament.entrants.exclude(state__in=(*Entrant.LEFT, Entrant.State.INVITED))
    users = {user for _member, user, _name in rows}.union(*entered.values_list("user", "partner"))
    return {
        member.pk
        for member in members
        if member.pk in known or member.name_key in keys or (member.user_id or 0) in users
    }


def enter(event: Event, by: User, member_ids: Sequence[int], *, here: bool = False) -> int:
    """Returns how many were not in yet. For an event in pairs, lots say who plays with whom."""
    with access.helping(event.club_id, by) as club:
        appearances.recognise(club)
        chosen = list(club.members.present().filter(pk__in=member_ids).select_related("user"))
        if not chosen:
            raise Refused(_("Tick at least one name."))
        already = who_is_in(event, chosen)
        new = [member for member in chosen if member.pk not in already]
        sides = _pairs(new) if event.tournament.in_pairs else [[member] for member in new]
        if event.tournament.real_cards:
            _seat_by_name(event.tournament, by, sides, here=here)
        else:
            for side in sides:
                _enter_online(event.tournament, by, side)
        return len(new)


def _pairs(members: list[Member]) -> list[list[Member]]:
    if len(members) % 2:
        words = _("This event is played in pairs, and %(count)d names leave one without a partner.")
        raise Refused(words % {"count": len(members)})
    SystemRandom().shuffle(members)
    return [members[at : at + 2] for at in range(0, len(members), 2)]


def _seat_by_name(
    tournament: Tournament, by: User, sides: list[list[Member]], *, here: bool
) -> None:
    if not sides:
        return
    named = [[field.Named(member.name, member.user) for member in side] for side in sides]
    added = field.add(tournament.pk, by, named, here=here)
    Appearance.objects.bulk_create(
        Appearance(member=member, person=person)
        for side, people in zip(sides, added, strict=True)
        for member, person in zip(side, people, strict=True)
    )


def _enter_online(tournament: Tournament, by: User, side: list[Member]) -> None:
    """They still check in themselves, so that nobody waits at a table for someone who is away."""
    if tournament.rated or not tournament.upcoming:
        raise Refused(
            _("Once an online event has started, or if it is for points, each enters it.")
        )
    users = [member.user for member in side if member.user]
    if len(users) < len(side):
        name = next(member.name for member in side if member.user is None)
        raise Refused(_("%(name)s has no account, and so cannot play online.") % {"name": name})
    first, partner = users[0], users[1] if tournament.in_pairs else None
    entrant = entries.enter(tournament.pk, first, partner)
    if entrant.state == Entrant.State.INVITED and entrant.partner:
        entries.accept(tournament.pk, entrant.partner, entrant.pk)
    Entrant.objects.filter(pk=entrant.pk).update(checked_in=False)
    text = gettext_noop("%(name)s entered you in %(tournament)s. Check in before it starts.")
    store.tell(tournament, entrant, text, name=by.name)
