"""What a person's finished matches of one game add up to."""

from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from accounts.models import GameName, User
from games.matches import access
from games.profiles import graph, history, ranking
from games.rules.setup import STARTING_POINTS

GRAPHED_ENTRIES = 200
PLACES = (1, 2, 3, 4)


@dataclass(frozen=True)
class Summary:
    game: GameName
    points: int
    rank: int | None
    graph: graph.Graph | None
    places: list[int]
    rated: int
    burns: int
    bids_won: int
    bids_made: int

    @property
    def matches(self) -> int:
        return sum(self.places)


def summarise(person: User, game: GameName) -> Summary:
    """A void match is left out, and so is one whose deals are not opened yet."""
    placed = person.seats.filter(match__game=game, place__isnull=False)
    counts = placed.filter(access.revealed()).aggregate(
        rated=Count("id", filter=Q(match__rated=True)),
        **{field: Sum(field, default=0) for field in ("burns", "bids_won", "bids_made")},
        **{f"place_{place}": Count("id", filter=Q(place=place)) for place in PLACES},
    )
    places = [counts.pop(f"place_{place}") for place in PLACES]
    balance = person.balances.filter(game=game).first()
    recent = history.ledger_of(person, game).values_list("balance", flat=True)[:GRAPHED_ENTRIES]
    return Summary(
        game=game,
        points=balance.points if balance else STARTING_POINTS,
        rank=ranking.rank_of(balance) if balance and balance.ranked else None,
        graph=graph.draw(list(recent)[::-1]),
        places=places,
        **counts,
    )
