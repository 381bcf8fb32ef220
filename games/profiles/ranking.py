"""The leaderboards. Equal points share a rank."""

from collections.abc import Iterator

from django.core.paginator import Page
from django.db.models import QuerySet

from accounts.models import Balance


def board(game: str) -> QuerySet[Balance]:
    # Names are fetched apart, so that a deep page skips rows in the index alone.
    ranked = Balance.objects.filter(game=game, ranked=True)
    return ranked.order_by("-points", "user").prefetch_related("user")


def rank_of(balance: Balance) -> int:
    return board(balance.game).filter(points__gt=balance.points).count() + 1


def with_ranks(page: "Page[Balance]") -> Iterator[tuple[int, Balance]]:
    rank, above = 0, None
    for position, balance in enumerate(page, page.start_index()):
        if above is None:
            rank = rank_of(balance)
        elif balance.points != above.points:
            rank = position
        above = balance
        yield rank, balance
