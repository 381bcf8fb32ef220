"""What registering, logging in, renaming, exporting and deleting mean for a person's matches."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import DELETED_NAME
from accounts.signals import erasing, exporting, renamed, replaced, restyled, upgraded
from games.matches import control, presence
from games.matches.models import Match
from games.profiles import renaming
from games.rules import GAMES
from kagitoyna.core.errors import Refused


@receiver([upgraded, renamed])
def rename_seats(user: User, **signal: Any) -> None:
    renaming.begin(user.pk, user.name, guest=user.is_guest)


@receiver(restyled)
def restyle_seats(user: User, **signal: Any) -> None:
    presence.restyle(user, list(renaming.unended_matches(user.pk).values_list("pk", flat=True)))


@receiver(replaced)
def hand_over_seats(user: User, guest_id: int, **signal: Any) -> None:
    presence.hand_over(guest_id, user)


@receiver(exporting)
def export_matches(user: User, **signal: Any) -> dict[str, Any]:
    own = ("name", "place", "total", "payout", "burns", "statistics")
    shared = ("code", "game", "kind", "status", "hands", "rated", "started_at", "ended_at")
    of_match = {field: F(f"match__{field}") for field in shared}
    rows = user.seats.values(*own, seat=F("index"), **of_match)
    # Every row has every game's statistics, as keys of its own.
    zeros = {name: 0 for rules in GAMES.values() for name in rules.statistics}
    return {"matches": [zeros | row.pop("statistics") | row for row in rows]}


@receiver(erasing)
def anonymise_seats(user: User, **signal: Any) -> None:
    unended = renaming.unended_matches(user.pk)
    for match_id in unended.filter(kind__in=Match.ALONE).values_list("pk", flat=True):
        control.abandon(match_id)
    # A paused match waits for nobody: it expires, or a bot takes the seat when it resumes.
    if unended.filter(status=Match.Status.RUNNING).exists():
        raise Refused(_("You are in a running match. Finish it, then delete your account."))
    renaming.begin(user.pk, DELETED_NAME, guest=True)
