"""What one match says of its players. Plain functions with no database."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# Far from the points' 1500, so that nobody takes one for the other.
START, START_DOUBT = 500.0, 100.0
# The luck of one match, and how far skill may drift between two.
LUCK, DRIFT = 110.0, 3.0
# The most that anyone can hold of what they have won from one opponent.
MOST_FROM_ONE = 40.0
# A rating is provisional until it is this sure, and rests on so many different opponents.
SETTLED_DOUBT, SETTLED_OPPONENTS = 55.0, 8


class Skill(NamedTuple):
    mean: float = START
    doubt: float = START_DOUBT


# A bot that partners an account.
BOT = Skill(600.0, 1.0)

_MODEL = BradleyTerryFull(mu=START, sigma=START_DOUBT, beta=LUCK, tau=DRIFT, gamma=lambda *_: 1.0)


class Side(NamedTuple):
    people: tuple[int, ...]
    bots: int
    place: int


class Table(NamedTuple):
    """The sides that have an account, and the accounts that walked out or forfeited."""

    sides: Sequence[Side]
    leavers: frozenset[int] = frozenset()


class Move(NamedTuple):
    """How a rating moves: by so much against each opponent, and its doubt by a factor."""

    gains: dict[int, float]
    surer: float = 1.0

    @property
    def gain(self) -> float:
        return sum(self.gains.values())


def moves(
    table: Table, skills: Mapping[int, Skill], held: Mapping[int, Mapping[int, float]]
) -> dict[int, Move]:
    """`held` is what each person has won so far from each of the others, less what they lost."""
    if len(table.sides) < 2:
        return {}
    moved = {}
    for side in table.sides:
        opponents = [each for other in table.sides if other is not side for each in other.people]
        for person in side.people:
            before, after = skills[person], _rated(table, skills, person)
            share = (after.mean - before.mean) / len(opponents)
            most = {each: max(MOST_FROM_ONE - held[person].get(each, 0), 0) for each in opponents}
            left = person in table.leavers
            gains = {each: min(share, 0 if left else most[each]) for each in opponents}
            moved[person] = Move(gains, after.doubt / before.doubt)
    return moved


def corrected(now: Move | None, earlier: Move | None) -> Move:
    """What has to follow `earlier`, for the two together to be `now`."""
    now, earlier = now or Move({}), earlier or Move({})
    opponents = {*now.gains, *earlier.gains}
    gains = {each: now.gains.get(each, 0) - earlier.gains.get(each, 0) for each in opponents}
    return Move(gains, now.surer / earlier.surer)


def after(skill: Skill, move: Move) -> Skill:
    return Skill(skill.mean + move.gain, min(skill.doubt * move.surer, START_DOUBT))


def is_settled(skill: Skill, opponents: int) -> bool:
    return skill.doubt <= SETTLED_DOUBT and opponents >= SETTLED_OPPONENTS


def _rated(table: Table, skills: Mapping[int, Skill], person: int) -> Skill:
    """A side is last if all its people left. For one who left, so is their own."""
    out = table.leavers
    last = max(side.place for side in table.sides) + 1
    teams, places = [], []
    for side in table.sides:
        members = [*(skills[each] for each in side.people), *[BOT] * side.bots]
        teams.append([_MODEL.rating(*member) for member in members])
        is_out = out.issuperset(side.people) or (person in out and person in side.people)
        places.append(float(last if is_out else side.place))
    for side, team in zip(table.sides, _MODEL.rate(teams, ranks=places), strict=True):
        if person in side.people:
            own = team[side.people.index(person)]
    return Skill(own.mu, own.sigma)
