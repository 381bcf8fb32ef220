"""Signs of collusion between the people of a match. Friends and families show the same signs."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple

from games.disputes.models import NetworkTrace
from games.matches.models import Match, Seat

LOOK_BACK_DAYS = 90


class History(NamedTuple):
    # By match: the points won or lost, burns included. 0 where none were at stake.
    points: dict[int, int]
    networks: set[str]
    networks_here: set[str]


@dataclass(frozen=True)
class Pair:
    first: Seat
    second: Seat
    together: int
    first_matches: int
    second_matches: int
    # What each made in the matches that they shared.
    first_points: int
    second_points: int
    # What `second` lost while `first` won it, less the same the other way. Never negative.
    flow: int
    same_network_here: bool
    same_network_lately: bool

    @property
    def are_partners(self) -> bool:
        return any({self.first.index, self.second.index} <= set(s) for s in self.first.match.sides)


def pairs_of(match: Match) -> list[Pair]:
    people = [(seat, _history(seat, match)) for seat in match.seats.exclude(user=None)]
    pairs = [
        max(_pair(*one, *other), _pair(*other, *one), key=lambda pair: pair.flow)
        for one, other in combinations(people, 2)
    ]
    return sorted(pairs, key=lambda pair: (-pair.together, -pair.flow))


def _history(seat: Seat, match: Match) -> History:
    since = match.started_at - timedelta(days=LOOK_BACK_DAYS)
    seats = Seat.objects.filter(user=seat.user_id, match__started_at__gte=since)
    rows = seats.values_list("match", "match__rated", "payout", "burns")
    traces = NetworkTrace.objects.filter(seat__user=seat.user_id).values_list("seat", "digest")
    return History(
        {pk: paid - burns if rated and paid is not None else 0 for pk, rated, paid, burns in rows},
        {digest for _seat, digest in traces},
        {digest for seat_id, digest in traces if seat_id == seat.pk},
    )


def _pair(first: Seat, ours: History, second: Seat, theirs: History) -> Pair:
    shared = [(won, theirs.points[pk]) for pk, won in ours.points.items() if pk in theirs.points]
    return Pair(
        first,
        second,
        together=len(shared),
        first_matches=len(ours.points),
        second_matches=len(theirs.points),
        first_points=sum(one for one, _other in shared),
        second_points=sum(other for _one, other in shared),
        flow=sum(_taken(one, other) - _taken(other, one) for one, other in shared),
        same_network_here=bool(ours.networks_here & theirs.networks_here),
        same_network_lately=bool(ours.networks & theirs.networks),
    )


def _taken(winner: int, loser: int) -> int:
    return max(0, min(winner, -loser))
