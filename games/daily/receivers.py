from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, exporting, replaced
from games.daily import tries
from games.daily.models import Day, Entry


@receiver(replaced)
def hand_over_tries(user: User, guest_id: int, **signal: Any) -> None:
    """The guest has seen the cards, so their try is the account's one, if it has had none."""
    theirs = Entry.objects.filter(user_id=guest_id)
    theirs.filter(day__in=tries.on_their_day(user).values("day")).update(practice=True)
    theirs.update(user=user)


@receiver(exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    own = ("ranked", "practice", "scores", "percent")
    shared = {"game": F("day__game"), "date": F("day__date"), "code": F("match__code")}
    return {"daily_deals": list(user.daily_entries.order_by("pk").values(*own, **shared))}


@receiver(erasing)
def erase(user: User, **signal: Any) -> None:
    """A closed day keeps its tables, in which the person now has no name."""
    unclosed = Day.objects.filter(closed=False, pk__in=user.daily_entries.values("day"))
    unclosed.update(revision=F("revision") + 1)
    user.daily_entries.all().delete()
