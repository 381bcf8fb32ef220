"""A season's table, in the same few queries whatever its size."""

from django.db.models.functions import Coalesce
from msgspec import Struct

from clubs.models import Event, Placing, Season
from clubs.seasons import planning, scoring
from clubs.seasons.scoring import Line, Score
from kagitoyna.core.text import alphabetical


class Table(Struct, frozen=True):
    season: Season
    nights: list[Event]
    lines: list[Line]
    # Those who played without being on the club's list, as the ids of names and of accounts.
    other_people: set[int]
    other_users: set[int]

    @property
    def nights_played(self) -> int:
        return sum(night.finished for night in self.nights)

    @property
    def over(self) -> bool:
        return self.season.ended_early or self.nights_played >= self.season.nights

    @property
    def leaders(self) -> list[Line]:
        """The champions, once it is over."""
        return [line for line in self.lines if line.rank == 1]


def table_of(season: Season) -> Table:
    nights = list(planning.nights_of(season))
    column = {night.pk: at for at, night in enumerate(nights) if night.finished}
    listed = list(season.club.members.values_list("pk", "user", "name"))
    names = {pk: name for pk, _user, name in listed}
    by_user = {user: pk for pk, user, _name in listed if user}
    table = Table(season, nights, [], set(), set())
    lines: dict[int, Line] = {}
    # From the worst up, so that someone who was entered under two names keeps the better place.
    rows = Placing.objects.filter(event__in=column).order_by("points")
    for night, user, person, known, place, points in rows.values_list(
        "event",
        Coalesce("user", "person__user"),
        "person",
        "person__appearance__member",
        "place",
        "points",
    ):
        if member := known if known in names else by_user.get(user):
            if member not in lines:
                lines[member] = Line(member, names[member], [None] * len(nights))
            lines[member].scores[column[night]] = Score(place, points)
        elif person:
            table.other_people.add(person)
        else:
            table.other_users.add(user)
    by_name = sorted(lines.values(), key=lambda line: alphabetical(line.name))
    table.lines.extend(scoring.rank(by_name, season.best))
    return table
