from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, exporting
from games.replays.models import Review


@receiver(exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    reviews = Review.objects.filter(seat__user=user, state=Review.State.DONE).order_by("pk")
    return {"reviews": list(reviews.values("accuracy", "findings", match=F("seat__match__code")))}


@receiver(erasing)
def erase(user: User, **signal: Any) -> None:
    Review.objects.filter(seat__user=user).delete()
