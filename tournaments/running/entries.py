"""Entering, the waiting list, check-in and leaving."""

from collections.abc import Iterable
from random import Random

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import Block, User
from accounts.notices import notify
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.queries import written_once
from tournaments import signals, store
from tournaments.models import Act, Entrant, Person, Tournament
from tournaments.running import impartiality, tables
from tournaments.running.real_cards import seating

State = Entrant.State


def entry_of(tournament: Tournament, user: User) -> Entrant | None:
    """An invitation is not the invited partner's entry until it is accepted."""
    return next(iter(_entry(tournament.pk, user.pk)), None)


@written_once
def _entry(tournament_id: int, user_id: int) -> QuerySet[Entrant]:
    own = Q(user=user_id) | (Q(partner=user_id) & ~Q(state=State.INVITED))
    return Entrant.objects.filter(own, tournament=tournament_id)[:1]


def invitations_to(tournament: Tournament, user: User) -> QuerySet[Entrant]:
    return tournament.entrants.filter(partner=user, state=State.INVITED).select_related("user")


def ready(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(state__in=(State.ENTERED, State.WAITING), checked_in=True)


def enter(tournament_id: int, user: User, partner: User | None = None, level: str = "") -> Entrant:
    """Enter, or come back. Entering twice is entering once. A pair needs `accept` too."""
    with store.changing(tournament_id) as tournament:
        _check_may_enter(tournament, user)
        entrant = entry_of(tournament, user)
        if entrant and entrant.state == State.REMOVED:
            raise Forbidden(_("The organiser removed you from this tournament."))
        if entrant and entrant.state not in Entrant.LEFT:
            return entrant
        _check_takes_entries(tournament)
        if entrant is None:
            _check_not_replaced(tournament, user)
            _check_partner(tournament, user, partner)
            entrant = Entrant(tournament=tournament, user=user, partner=partner, level=level)
        elif len(entrant.people) > 1:
            _recall_partner(tournament, entrant, user)
        if entrant.pk is None and partner:
            _invite(tournament, entrant, partner)
        else:
            queue(tournament, entrant)
        return entrant


def accept(tournament_id: int, user: User, entrant_id: int) -> Entrant:
    with store.changing(tournament_id) as tournament:
        _check_may_enter(tournament, user)
        _check_takes_entries(tournament)
        entrant = invitations_to(tournament, user).filter(pk=entrant_id).first()
        if entrant is None:
            raise Refused(_("That invitation is no longer open."))
        for person in entrant.people:
            _check_not_replaced(tournament, person)
        if own := entry_of(tournament, user):
            if own.state != State.INVITED:
                raise Refused(_("%(name)s is already in this tournament.") % {"name": user.name})
            own.delete()
        queue(tournament, entrant)
        # Each of the two is now taken.
        tournament.entrants.filter(state=State.INVITED, partner__in=entrant.people).delete()
        text = gettext_noop("%(name)s will be your partner in %(tournament)s.")
        url = tournament.get_absolute_url()
        notify(entrant.user_id or 0, text, url, name=user.name, tournament=tournament.name)
        return entrant


def decline(tournament_id: int, user: User, entrant_id: int) -> None:
    with store.changing(tournament_id) as tournament:
        for entrant in invitations_to(tournament, user).filter(pk=entrant_id):
            text = gettext_noop("%(name)s declined to be your partner in %(tournament)s.")
            url = tournament.get_absolute_url()
            notify(entrant.user_id or 0, text, url, name=user.name, tournament=tournament.name)
            entrant.delete()


def check_in(tournament_id: int, user: User) -> None:
    """Before the start, or to come back after missing a round. One of a pair is enough."""
    with store.changing(tournament_id) as tournament:
        entrant = _present_entry(tournament, user)
        if tournament.real_cards:
            raise Refused(_("With real cards, the organiser checks you in when you arrive."))
        if entrant.state == State.INVITED:
            raise Refused(_("Your partner has not accepted yet."))
        if tournament.phase == Tournament.Phase.OPEN:
            raise Refused(_("Check-in opens 30 minutes before the start."))
        entrant.checked_in = True
        if entrant.state == State.AWAY:
            entrant.state = State.ENTERED
        entrant.save()
        fill_places(tournament)


def withdraw(tournament_id: int, user: User) -> None:
    with store.changing(tournament_id) as tournament:
        entrant = _present_entry(tournament, user)
        if entrant.state != State.INVITED and len(entrant.people) > 1:
            text = gettext_noop("%(name)s withdrew your pair from %(tournament)s.")
            url = tournament.get_absolute_url()
            notify(_other(entrant, user).pk, text, url, name=user.name, tournament=tournament.name)
        if is_unused(entrant):
            # Nothing refers to the entry yet, and without it both are free to find new partners.
            entrant.delete()
            fill_places(tournament)
        else:
            take_out(tournament, entrant, State.WITHDRAWN, user)


def is_unused(entrant: Entrant) -> bool:
    """Whether neither the standings nor the log refer to it."""
    naming = Q(entrant=entrant) | Q(other=entrant) | Q(person__entrant=entrant)
    return entrant.lot is None and not Act.objects.filter(naming).exists()


def queue(tournament: Tournament, entrant: Entrant) -> None:
    """To the end of the waiting list, and from there straight in if there is room."""
    entrant.state, entrant.entered_at = State.WAITING, timezone.now()
    entrant.checked_in = tournament.phase != Tournament.Phase.OPEN
    entrant.save()
    if tournament.real_cards and not entrant.persons.exists():
        Person.objects.bulk_create(
            Person(tournament=tournament, entrant=entrant, slot=slot, user=user)
            for slot, user in enumerate(entrant.people)
        )
    fill_places(tournament, unannounced=entrant)
    entrant.refresh_from_db()


def take_out(
    tournament: Tournament, entrant: Entrant, state: str, leaver: User | None = None
) -> None:
    entrant.state = state
    entrant.save()
    tables.forfeit(tournament, entrant, leaver)
    seating.follow_field(tournament)
    fill_places(tournament)


def fill_places(tournament: Tournament, unannounced: Entrant | None = None) -> None:
    """Give free places to the waiting list in order; after the start, to those checked in."""
    if not tournament.takes_entries:
        return
    free = tournament.cap - tournament.entrants.filter(state__in=Entrant.HOLDING_A_PLACE).count()
    waiting = tournament.entrants.filter(state=State.WAITING)
    if tournament.running:
        waiting = waiting.filter(checked_in=True)
    for entrant in waiting[: max(free, 0)]:
        entrant.state = State.ENTERED
        if tournament.running and entrant.lot is None:
            entrant.lot = (tournament.entrants.aggregate(last=Max("lot"))["last"] or 0) + 1
        entrant.save()
        if entrant != unannounced:
            text = gettext_noop("A place came free in %(tournament)s, and it is yours.")
            store.tell(tournament, entrant, text)


def open_check_in(tournament: Tournament) -> None:
    tournament.phase = Tournament.Phase.CHECK_IN
    unconfirmed = tournament.entrants.filter(checked_in=False)
    for entrant in unconfirmed.filter(state__in=(State.ENTERED, State.WAITING)):
        text = gettext_noop("Check-in for %(tournament)s is open. Say that you are here.")
        store.tell(tournament, entrant, text)


def close_check_in(tournament: Tournament) -> None:
    """Those who did not check in lose their places to those who did, and the lots are drawn."""
    unconfirmed = tournament.entrants.filter(checked_in=False)
    unconfirmed.filter(state__in=(State.ENTERED, State.WAITING)).update(state=State.MISSED)
    fill_places(tournament)
    field = list(tournament.entrants.filter(state=State.ENTERED).order_by("pk"))
    Random(tournament.seed).shuffle(field)
    for lot, entrant in enumerate(field, 1):
        entrant.lot = lot
    Entrant.objects.bulk_update(field, ["lot"], batch_size=100)


def mark_away(tournament: Tournament, entrant_ids: Iterable[int | None]) -> None:
    """So that an empty chair spoils one table and not one in every round."""
    for entrant in tournament.entrants.filter(pk__in=entrant_ids, state=State.ENTERED):
        entrant.state, entrant.checked_in = State.AWAY, False
        entrant.save()
        text = gettext_noop("You missed a round of %(tournament)s. Check in again to play on.")
        store.tell(tournament, entrant, text)


def _invite(tournament: Tournament, entrant: Entrant, partner: User) -> None:
    entrant.state = State.INVITED
    entrant.save()
    assert entrant.user
    if not Block.objects.filter(user=partner, blocked=entrant.user).exists():
        text = gettext_noop("%(name)s asks you to be their partner in %(tournament)s.")
        url = tournament.get_absolute_url()
        notify(partner.pk, text, url, name=entrant.user.name, tournament=tournament.name)


def _recall_partner(tournament: Tournament, entrant: Entrant, user: User) -> None:
    other = _other(entrant, user)
    if not other.is_active:
        raise Refused(_("Your partner's account is closed."))
    _check_may_enter(tournament, other)
    text = gettext_noop("%(name)s entered your pair in %(tournament)s again.")
    url = tournament.get_absolute_url()
    notify(other.pk, text, url, name=user.name, tournament=tournament.name)


def _other(pair: Entrant, user: User) -> User:
    return next(person for person in pair.people if person != user)


def _present_entry(tournament: Tournament, user: User) -> Entrant:
    if tournament.over:
        raise Refused(_("The tournament is over."))
    entrant = entry_of(tournament, user)
    if entrant is None or entrant.state in Entrant.LEFT:
        raise Refused(_("You are not in this tournament."))
    return entrant


def _check_may_enter(tournament: Tournament, user: User) -> None:
    if user.is_guest:
        raise Forbidden(_("Tournaments are for accounts. Log in or register first."))
    sanctions.check_may_play(user, rated=tournament.rated)
    impartiality.check_may_enter(user, tournament)
    signals.entering.send(Tournament, tournament=tournament, user=user)


def _check_not_replaced(tournament: Tournament, user: User) -> None:
    if tournament.real_cards and tournament.persons.filter(user=user).exists():
        raise Refused(_("%(name)s is already in this tournament.") % {"name": user.name})


def _check_takes_entries(tournament: Tournament) -> None:
    if tournament.over:
        raise Refused(_("The tournament is over."))
    if tournament.real_cards and not tournament.upcoming:
        raise Refused(_("The tables are drawn. Ask the organiser to add you."))
    if not tournament.takes_entries:
        raise Refused(_("Entries are closed: half-way in a Swiss or a league, else at the start."))


def _check_partner(tournament: Tournament, user: User, partner: User | None) -> None:
    if not tournament.in_pairs:
        if partner:
            raise Refused(_("This tournament is not played in pairs."))
        return
    if partner is None or partner == user:
        raise Refused(_("This tournament is played in pairs: name your partner."))
    _check_may_enter(tournament, partner)
    _check_not_replaced(tournament, partner)
    taken = entry_of(tournament, partner)
    if taken and taken.state != State.INVITED:
        raise Refused(_("%(name)s is already in this tournament.") % {"name": partner.name})
