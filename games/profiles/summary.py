"""What a person's finished matches of one game add up to."""

from dataclasses import dataclass

from django.db.models import Count, IntegerField, Q, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.matches import access
from games.matches.table.presenter import PRESENTERS
from games.profiles import graph, history, ranking
from games.rules.game import AnyGame
from games.rules.setup import STARTING_POINTS

GRAPHED_ENTRIES = 200


@dataclass(frozen=True)
class Summary:
    game: AnyGame
    points: int
    rank: int | None
    graph: graph.Graph | None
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


def summarise(person: User, game: AnyGame) -> Summary:
    """A void match is left out, and so is one whose deals are not opened yet."""
    placed = person.seats.filter(match__game=game.name, place__isnull=False)
    places = range(1, game.seats + 1)
    counts = placed.filter(access.revealed()).aggregate(
        rated=Count("id", filter=Q(match__rated=True)),
        **{f"sum_{name}": _sum_of(name) for name in game.statistics},
        **{f"place_{place}": Count("id", filter=Q(place=place)) for place in places},
    )
    balance = person.balances.filter(game=game.name).first()
    ledger = history.ledger_of(person, game.name)
    recent = ledger.values_list("balance", flat=True)[:GRAPHED_ENTRIES]
    return Summary(
        game=game,
        points=balance.points if balance else STARTING_POINTS,
        rank=ranking.rank_of(balance) if balance and balance.ranked else None,
        graph=graph.draw(list(recent)[::-1]),
        places=[counts[f"place_{place}"] for place in places],
        rated=counts["rated"],
        statistics={name: counts[f"sum_{name}"] for name in game.statistics},
    )


def _sum_of(statistic: str) -> Sum:
    return Sum(Cast(KT(f"statistics__{statistic}"), IntegerField()), default=0)
