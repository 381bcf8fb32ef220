from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, exporting, replaced
from games.puzzles.models import Attempt


@receiver(replaced)
def hand_over_attempts(user: User, guest_id: int, **signal: Any) -> None:
    theirs = Attempt.objects.filter(user_id=guest_id)
    theirs.exclude(puzzle__in=user.attempts.values("puzzle")).update(user=user)


@receiver(exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    rows = user.attempts.order_by("pk").values("at", "puzzle", "solved", game=F("puzzle__game"))
    return {"puzzles": list(rows)}


@receiver(erasing)
def erase(user: User, **signal: Any) -> None:
    user.attempts.all().delete()
