"""Who is in the room: the list, check-in, latecomers, leavers and substitutes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from kagitoyna.core.errors import Refused
from kagitoyna.rosters.names import clean_name, same_key
from tournaments import store
from tournaments.engine.valid_settings import MOST_ENTRANTS
from tournaments.models import Act, Bye, Chair, Entrant, Person, Tournament
from tournaments.running import hiding, organising
from tournaments.running.real_cards import desk, names, seating

Kind, Phase, State = Act.Kind, Tournament.Phase, Entrant.State


class Named(NamedTuple):
    name: str
    user: User | None = None


def add(
    tournament_id: int, by: User, entries: Sequence[Sequence[Named]], *, here: bool = False
) -> list[list[Person]]:
    """Each entry is one person or a pair. Once a round is drawn they are latecomers, and here."""
    with desk.acting(tournament_id, by) as tournament:
        check_takes_names(tournament)
        added = _enrol(tournament, entries, here=here or tournament.running)
        if tournament.running and added:
            entrants = [persons[0].entrant for persons in added]
            _admit(tournament, entrants)
            only = entrants[0] if len(entrants) == 1 else None
            organising.log(tournament, by, Kind.LATECOMER, entrant=only)
            seating.follow_field(tournament)
        return added


def check_takes_names(tournament: Tournament) -> None:
    hiding.check_not_hidden(tournament)
    _check_takes_latecomers(tournament)


def names_taken(tournament: Tournament) -> list[str]:
    persons = tournament.persons.filter(erased=False).exclude(until_round=0).select_related("user")
    return [person.name for person in persons]


def room_left(tournament: Tournament) -> int:
    return MOST_ENTRANTS - tournament.entrants.count()


def check_in(tournament_id: int, by: User, entrant_id: int) -> None:
    """Before the first draw, or for someone who comes late or comes back."""
    with desk.acting(tournament_id, by) as tournament:
        entrant = organising.entrant_in(tournament, entrant_id)
        if entrant.state == State.ENTERED and entrant.checked_in:
            return
        if entrant.lot is None:
            _check_takes_latecomers(tournament)
        was_removed = entrant.state == State.REMOVED
        _admit(tournament, [entrant])
        if tournament.running or was_removed:
            kind = Kind.READMIT if was_removed else Kind.CAME
            organising.log(tournament, by, kind, entrant=entrant)
        seating.follow_field(tournament)


def check_in_all(tournament_id: int, by: User) -> None:
    with desk.acting(tournament_id, by) as tournament:
        if not tournament.upcoming:
            raise Refused(_("A round is drawn, so check people in one by one."))
        tournament.entrants.filter(state=State.ENTERED).update(checked_in=True)


def check_out(tournament_id: int, by: User, entrant_id: int) -> None:
    """They are not seated until they are checked in again. A table in play keeps them."""
    with desk.acting(tournament_id, by) as tournament:
        entrant = organising.entrant_in(tournament, entrant_id)
        if entrant.state != State.ENTERED:
            return
        entrant.checked_in = False
        if tournament.running:
            entrant.state = State.AWAY
            organising.log(tournament, by, Kind.LEFT, entrant=entrant)
        entrant.save()
        seating.follow_field(tournament)
        if tournament.running and not _has_taken_part(entrant):
            tournament.entrants.filter(pk=entrant.pk).update(state=State.MISSED, lot=None)


def substitute(
    tournament_id: int, by: User, person_id: int, name: str, *, keeps_points: bool = False
) -> None:
    """Someone new takes a person's chair.

    Alone, the newcomer starts from nothing and the leaver's points stay the leaver's, unless
    `keeps_points`. A pair, and a place in a knockout, always go on as they stand.
    """
    with desk.acting(tournament_id, by) as tournament:
        hiding.check_not_hidden(tournament)
        person = desk.person_in(tournament, person_id)
        if person.until_round is not None or person.entrant.state in (
            State.WITHDRAWN,
            State.REMOVED,
        ):
            raise Refused(_("%(name)s is no longer playing.") % {"name": person.name})
        if not keeps_points and may_start_anew(tournament, person.entrant):
            entrant = _start_anew(tournament, person.entrant, name)
        else:
            entrant = _take_over(tournament, person, name)
        organising.log(tournament, by, Kind.SUBSTITUTE, entrant=entrant, person=person)
        seating.follow_field(tournament)


def may_start_anew(tournament: Tournament, entrant: Entrant) -> bool:
    """Whether a substitute has a choice: there are points to keep, and a way to play without."""
    return (
        not tournament.in_pairs
        and tournament.round_number <= tournament.rounds
        and (tournament.takes_latecomers or bool(_open_place(tournament, entrant)))
        and entrant.lot is not None
        and _last_round_of(tournament, entrant) > 0
    )


def _enrol(
    tournament: Tournament, entries: Sequence[Sequence[Named]], *, here: bool
) -> list[list[Person]]:
    if any(len(entry) != len(tournament.sides[0]) for entry in entries):
        pairs, alone = (
            _("Each entry needs two names."),
            _("This tournament is not played in pairs."),
        )
        raise Refused(pairs if tournament.in_pairs else alone)
    if len(entries) > room_left(tournament):
        raise Refused(_("A tournament has %(most)d entrants at most.") % {"most": MOST_ENTRANTS})
    added = [
        [
            Person(tournament=tournament, slot=slot, written=clean_name(name), user=user)
            for slot, (name, user) in enumerate(entry)
        ]
        for entry in entries
    ]
    everyone = [person for persons in added for person in persons]
    _check_new(tournament, everyone)
    entrants = [Entrant(tournament=tournament, state=State.ENTERED, checked_in=here) for _ in added]
    for entrant, persons in zip(entrants, added, strict=True):
        entrant.take_people(persons)
    for entrant, persons in zip(Entrant.objects.bulk_create(entrants), added, strict=True):
        for person in persons:
            person.entrant = entrant
    Person.objects.bulk_create(everyone)
    _raise_cap(tournament)
    return added


def _check_new(tournament: Tournament, persons: Iterable[Person]) -> None:
    keys = set(map(same_key, names_taken(tournament)))
    accounts = {
        *tournament.persons.values_list("user", flat=True),
        *tournament.entrants.values_list("user", flat=True),
    } - {None}
    for person in persons:
        if person.user_id in accounts:
            raise Refused(_("%(name)s is already in this tournament.") % {"name": person.name})
        if same_key(person.name) in keys:
            raise name_is_taken(person.name)
        keys.add(same_key(person.name))
        if person.user_id:
            accounts.add(person.user_id)


def name_is_taken(name: str) -> Refused:
    words = _("%(name)s is already on the list. If this is someone else, add a surname or a mark.")
    return Refused(words % {"name": name})


def _check_takes_latecomers(tournament: Tournament) -> None:
    if tournament.over:
        raise Refused(_("The tournament is over."))
    if not tournament.takes_latecomers:
        raise Refused(
            _("No round is left that a newcomer could play. Put them in as a substitute.")
        )


def _admit(tournament: Tournament, entrants: list[Entrant]) -> None:
    last = tournament.entrants.aggregate(last=Max("lot"))["last"] or 0
    for lot, entrant in enumerate(entrants, last + 1):
        entrant.state, entrant.checked_in = State.ENTERED, True
        if tournament.running and entrant.lot is None:
            entrant.lot = lot
    Entrant.objects.bulk_update(entrants, ["state", "checked_in", "lot"], batch_size=100)
    _raise_cap(tournament)


def _raise_cap(tournament: Tournament) -> None:
    """The cap is for accounts that enter by themselves; the organiser knows the room."""
    holding = tournament.entrants.filter(state__in=Entrant.HOLDING_A_PLACE).count()
    tournament.cap = max(tournament.cap, holding)


def _has_taken_part(entrant: Entrant) -> bool:
    return entrant.chairs.exists() or entrant.byes.exists()


def _open_place(tournament: Tournament, entrant: Entrant) -> Chair | Bye | None:
    """In the current round, unless it has already earned them something."""
    now = {"round__number": tournament.round_number, "round__closed": False}
    if chair := entrant.chairs.filter(table__seen_revision=0, **now).first():
        return chair
    return entrant.byes.filter(**now).first() if tournament.phase == Phase.SEATING else None


def _last_round_of(tournament: Tournament, entrant: Entrant) -> int:
    """The last round that stays with someone who is replaced now."""
    return tournament.round_number - bool(_open_place(tournament, entrant))


def _start_anew(tournament: Tournament, leaver: Entrant, name: str) -> Entrant:
    entrant = _enrol(tournament, [[Named(name)]], here=True)[0][0].entrant
    _admit(tournament, [entrant])
    if place := _open_place(tournament, leaver):
        place.entrant = entrant
        place.save()
    leaver.state, leaver.checked_in = State.AWAY, False
    leaver.save()
    seating.reseat(tournament, store.current_tables(tournament).filter(chairs__entrant=entrant))
    return entrant


def _take_over(tournament: Tournament, person: Person, name: str) -> Entrant:
    entrant = person.entrant
    new = Person(tournament=tournament, entrant=entrant, slot=person.slot, written=clean_name(name))
    # Someone who was replaced may come back in, under the same name.
    earlier = entrant.persons.filter(erased=False).exclude(until_round=None).select_related("user")
    if back := [each for each in earlier if same_key(each.name) == same_key(new.name)]:
        new.user = next((each.user for each in back if each.user), None)
        for each in back:
            names.change(tournament, each, written=each.name, user=None)
    else:
        _check_new(tournament, [new])
    if entrant.state != State.ENTERED or not entrant.checked_in:
        if entrant.lot is None:
            _check_takes_latecomers(tournament)
        _admit(tournament, [entrant])
    person.until_round = _last_round_of(tournament, entrant)
    if not person.until_round:
        # They never played, and are free to come as a latecomer.
        person.written, person.user = person.name, None
    person.save(update_fields=["until_round", "written", "user"])
    new.save()
    names.copy_to_entrant(tournament, entrant)
    return entrant
