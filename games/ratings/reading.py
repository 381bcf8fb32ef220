"""Ratings for whoever shows them or seats people by them."""

from collections.abc import Iterable
from statistics import fmean

from django.db.models import QuerySet

from games.ratings.models import Rating


def ratings_of(user_ids: Iterable[int], game: str) -> dict[int, Rating]:
    """Whoever has none yet gets the provisional one that everybody starts with."""
    fresh = {user_id: Rating(user_id=user_id, game=game) for user_id in user_ids}
    stored = Rating.objects.filter(user__in=fresh, game=game) if fresh else ()
    return fresh | {rating.user_id: rating for rating in stored}


def mean_of(ratings: Iterable[Rating]) -> float:
    return fmean([rating.mean for rating in ratings] or [Rating().mean])


def board(game: str) -> QuerySet[Rating]:
    # Names are fetched apart, so that a deep page skips rows in the index alone.
    ranked = Rating.objects.filter(game=game, ranked=True)
    return ranked.order_by("-mean", "user").prefetch_related("user")


def rank_of(rating: Rating) -> int:
    return board(rating.game).filter(mean__gt=rating.mean).count() + 1
