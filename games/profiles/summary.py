"""What a person's finished matches of one game add up to."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, IntegerField, Q, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Balance, User
from games.matches import access
from games.matches.models import Match
from games.matches.table.presenter import PRESENTERS
from games.profiles import history, ranking
from games.profiles.graph import Graph, draw
from games.ratings import reading
from games.ratings.models import Rating
from games.rules import GAMES
from games.rules.game import AnyGame
from games.rules.seats import MOST_SEATS
from games.rules.setup import STARTING_POINTS

GRAPHED_ENTRIES = 200


@dataclass(frozen=True)
class Summary:
    game: AnyGame
    points: int
    rank: int | None
    graph: Graph | None
    rating: Rating | None
    rating_rank: int | None
    rating_graph: Graph | None
    places: list[int]
    rated: int
    statistics: dict[str, int]

    @property
    def matches(self) -> int:
        return sum(self.places)

    @property
    def is_blank(self) -> bool:
        return not (self.matches or self.graph or self.rank) and self.points == STARTING_POINTS

    @property
    def outcomes(self) -> list[tuple[str, int]]:
        """How often each place was taken. A game that is always played in pairs has only two."""
        if self.game.has_partners(self.game.options_type()):
            first = self.places[0]
            return [(_("Won or drawn"), first), (pgettext("matches", "Lost"), self.matches - first)]
        words = _("Place %(place)s")
        return [(words % {"place": place}, times) for place, times in enumerate(self.places, 1)]

    @property
    def figures(self) -> list[tuple[str, str]]:
        return list(PRESENTERS[self.game.name].figures(self.statistics))


def summaries(person: User) -> list[Summary]:
    """A void match is left out, and so is one whose deals are not opened yet."""
    placed = person.seats.filter(access.revealed(), place__isnull=False).order_by()
    placed = placed.exclude(match__kind=Match.Kind.LESSON)
    statistics = {name for game in GAMES.values() for name in game.statistics}
    rows = placed.values("match__game").annotate(
        rated=Count("id", filter=Q(match__rated=True)),
        **{f"sum_{name}": _sum_of(name) for name in statistics},
        **{f"place_{at}": Count("id", filter=Q(place=at)) for at in range(1, MOST_SEATS + 1)},
    )
    counts = {row["match__game"]: row for row in rows}
    balances = {balance.game: balance for balance in person.balances.all()}
    ratings = {rating.game: rating for rating in person.ratings.filter(matches__gt=0)}
    return [
        _summary(person, game, counts.get(name, {}), balances.get(name), ratings.get(name))
        for name, game in GAMES.items()
    ]


def points_graph(person: User, game: str) -> Graph | None:
    recent = history.ledger_of(person, game).values_list("at", "balance")[:GRAPHED_ENTRIES]
    return draw(list(recent)[::-1])


def _summary(
    person: User,
    game: AnyGame,
    counts: Mapping[str, int],
    balance: Balance | None,
    rating: Rating | None,
) -> Summary:
    ranked = balance if balance and balance.ranked else None
    return Summary(
        game=game,
        points=balance.points if balance else STARTING_POINTS,
        rank=ranking.rank_of(ranked) if ranked else None,
        graph=points_graph(person, game.name) if ranked else None,
        rating=rating,
        rating_rank=reading.rank_of(rating) if rating and rating.ranked else None,
        rating_graph=_rating_graph(rating) if rating else None,
        places=[counts.get(f"place_{place}", 0) for place in range(1, game.seats + 1)],
        rated=counts.get("rated", 0),
        statistics={name: counts.get(f"sum_{name}", 0) for name in game.statistics},
    )


def _rating_graph(rating: Rating) -> Graph | None:
    changes = list(rating.changes.order_by("-step")[:GRAPHED_ENTRIES])[::-1]
    start = [(change.at, change.before[0]) for change in changes[:1]]
    return draw([*start, *((change.at, change.mean) for change in changes)])


def _sum_of(statistic: str) -> Sum:
    return Sum(Cast(KT(f"statistics__{statistic}"), IntegerField()), default=0)
