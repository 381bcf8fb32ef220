"""Results by person: a tournament's order for a season, and an account's for its download."""

from collections import defaultdict
from typing import Any, NamedTuple

from accounts.models import User
from tournaments.models import Person, Tournament, playing_in
from tournaments.reporting import report


class Who(NamedTuple):
    person_id: int | None  # with real cards only
    user_id: int | None
    name: str


class Place(NamedTuple):
    rank: int
    may_have_cup: bool
    people: list[Who]


def final_places(tournament: Tournament) -> list[Place]:
    """Of those who took part and were not disqualified. Their number is the field's size."""
    if tournament.phase != Tournament.Phase.FINISHED:
        return []
    final = report.build(tournament)
    people: dict[int, list[Who]] = defaultdict(list)
    if tournament.real_cards:
        for person in tournament.persons.filter(until_round=None).select_related("user"):
            people[person.entrant_id].append(Who(person.pk, person.user_id, person.name))
    else:
        for entrant in final.entrants:
            people[entrant.pk] = [Who(None, user.pk, user.name) for user in entrant.people]
    ranked = [row for row in final.standings if row.took_part and not row.disqualified]
    return [
        Place(rank, row.may_have_cup, people[row.entrant]) for rank, row in enumerate(ranked, 1)
    ]


def results_of(user: User) -> list[dict[str, Any]]:
    """Each round with real cards that has a result under a name of theirs."""
    found = []
    for person in Person.objects.filter(user=user).select_related("tournament"):
        night = report.build(person.tournament)
        for round_ in night.rounds:
            if person in playing_in(round_.number, night.persons.get(person.entrant_id, ())):
                scored = [side for table in round_.tables if table.scored for side in table.people]
                found += [
                    {"code": person.tournament.code, "round": round_.number, "points": side.points}
                    | ({"total": side.total, "place": side.place} if side.place else {"bye": True})
                    for side in (*scored, *round_.byes)
                    if side.entrant == person.entrant_id
                ]
    return found
