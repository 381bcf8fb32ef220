"""A written name on the tournament's own pages: corrected, erased, or claimed by an account."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from accounts.notices import notify
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.rosters.names import clean_name, same_key
from tournaments import signals, store
from tournaments.models import Act, Claim, Person, Tournament
from tournaments.running import entries, hiding, organising
from tournaments.running.real_cards import desk, field, names


def rename(tournament_id: int, by: User, person_id: int, name: str) -> None:
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        hiding.check_not_hidden(tournament)
        person, name = desk.person_in(tournament, person_id), clean_name(name)
        if name == person.name:
            return
        if person.erased:
            raise Refused(_("That name was erased, and cannot be written again."))
        others = set(map(same_key, field.names_taken(tournament))) - {same_key(person.name)}
        if same_key(name) in others:
            raise field.name_is_taken(name)
        names.change(tournament, person, written=name)
        if not tournament.upcoming:
            organising.log(tournament, by, Act.Kind.RENAME, entrant=person.entrant)


def strike_off(tournament_id: int, by: User, person_id: int) -> None:
    """Take an entry that has played no part off the list. Any other can only be erased."""
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        person = desk.person_in(tournament, person_id)
        if not entries.is_unused(person.entrant):
            raise Refused(_("That entry is in the standings or the log. Erase its name instead."))
        store.tell(
            tournament,
            person.entrant,
            gettext_noop("The organiser removed you from %(tournament)s."),
        )
        person.entrant.delete()
        entries.fill_places(tournament)


def erase(tournament_id: int, by: User, person_id: int) -> None:
    """By whoever runs the tournament, or by the account that has the name."""
    with store.changing(tournament_id) as tournament:
        person = desk.person_in(tournament, person_id)
        if person.user_id != by.pk:
            organising.check_organiser(tournament, by)
        if not person.erased:
            is_own = person.user_id == by.pk
            # First, while the receivers can still see whose name it is.
            signals.name_erased.send(Tournament, person=person)
            names.erase_one(tournament, person)
            if not is_own:
                organising.log(tournament, by, Act.Kind.ERASE)


def ask(tournament_id: int, user: User, person_id: int) -> None:
    """An account has one open claim in a tournament: a new one replaces it."""
    with store.changing(tournament_id) as tournament:
        if user.is_guest:
            raise Forbidden(_("Tournaments are for accounts. Log in or register first."))
        sanctions.check_may_play(user)
        person = desk.person_in(tournament, person_id)
        _check_free(tournament, person, user)
        own = Claim.objects.filter(person__tournament=tournament, user=user)
        if own.filter(person=person).exists():
            return
        own.delete()
        Claim.objects.create(person=person, user=user)
        text = gettext_noop("%(name)s says that a name in %(tournament)s is theirs.")
        url = reverse("tournaments:desk", args=[tournament.code])
        notify(tournament.organiser_id, text, url, name=user.name, tournament=tournament.name)


def agree(tournament_id: int, by: User, claim_id: int) -> None:
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        claim = _claim(tournament, claim_id)
        _check_free(tournament, claim.person, claim.user)
        names.link_one(tournament, claim.person, claim.user)
        signals.name_claimed.send(Tournament, person=claim.person, user=claim.user)
        organising.log(tournament, by, Act.Kind.CLAIM, entrant=claim.person.entrant)
        _answer(tournament, claim, gettext_noop("Your results in %(tournament)s are now yours."))


def decline(tournament_id: int, by: User, claim_id: int) -> None:
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        claim = _claim(tournament, claim_id)
        claim.delete()
        text = gettext_noop("The organiser of %(tournament)s did not agree that the name is yours.")
        _answer(tournament, claim, text)


def unlink(tournament_id: int, by: User, person_id: int) -> None:
    """For a name that was given to the wrong account."""
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        person = desk.person_in(tournament, person_id)
        if person.user_id and person.written:
            names.change(tournament, person, user=None)
            organising.log(tournament, by, Act.Kind.UNCLAIM, entrant=person.entrant)


def _claim(tournament: Tournament, claim_id: int) -> Claim:
    claims = Claim.objects.filter(person__tournament=tournament, pk=claim_id)
    if claim := claims.select_related("person__entrant", "user").first():
        return claim
    raise Refused(_("That request has already been answered."))


def _check_free(tournament: Tournament, person: Person, user: User) -> None:
    if person.user_id or person.erased:
        raise Refused(_("That name cannot be claimed: it has an account, or was erased."))
    if names.is_in(tournament, user):
        raise Refused(_("%(name)s is already in this tournament.") % {"name": user.name})


def _answer(tournament: Tournament, claim: Claim, text: str) -> None:
    notify(claim.user_id, text, tournament.get_absolute_url(), tournament=tournament.name)
