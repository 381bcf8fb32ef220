"""A finished tournament's order, for whatever adds several of them up."""

from collections import defaultdict
from typing import NamedTuple

from tournaments.models import Tournament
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
