from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, exporting
from games.matches.signals import asking_ratings, match_paid
from games.ratings import reading, steps
from games.ratings.models import Change
from kagitoyna.core.celery import wake


@receiver(asking_ratings)
def name_ratings(user_ids: list[int], game: str, **signal: Any) -> dict[int, str]:
    return {user_id: str(each) for user_id, each in reading.ratings_of(user_ids, game).items()}


@receiver(match_paid)
def hurry(**signal: Any) -> None:
    wake(steps.TASK)


@receiver(exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    changes = Change.objects.filter(rating__user=user).order_by("step")
    rows = changes.values_list("at", "rating__game", "step__match__code", "mean", "doubt")
    keys = ("at", "game", "match", "rating", "doubt")
    return {
        "ratings": {
            each.game: {"rating": each.mean, "doubt": each.doubt, "settled": each.is_settled}
            for each in user.ratings.all()
        },
        "rating_changes": [dict(zip(keys, row, strict=True)) for row in rows],
    }


@receiver(erasing)
def unlist(user: User, **signal: Any) -> None:
    """The figures stay, with no name, because other people's ratings rest on them."""
    user.ratings.update(ranked=False)
