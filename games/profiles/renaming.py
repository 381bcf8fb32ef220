"""A person's new name at their tables: the latest at once, and a long history in steps."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.matches import presence
from games.matches.models import Match, Seat
from games.profiles.models import Renaming
from kagitoyna.core.celery import wake

MATCHES_A_STEP = 20
# A renaming that has not moved for so long has lost its wake-up.
PATIENCE = timedelta(minutes=1)
TASK = "games.profiles.tasks.rename"


def unended_matches(user_id: int) -> QuerySet[Match]:
    """Sought among the site's unended matches, which do not pile up as a person's seats do."""
    seated = Seat.objects.filter(match=OuterRef("pk"), user_id=user_id)
    return Match.objects.filter(Exists(seated), ended_at=None)


@transaction.atomic
def begin(user_id: int, name: str, *, guest: bool = False) -> None:
    # This waits for a step of an earlier renaming, which would put the earlier name back.
    Renaming.objects.filter(user_id=user_id).delete()
    latest = list(_match_ids(user_id)[:MATCHES_A_STEP])
    unended = unended_matches(user_id).values_list("pk", flat=True)
    presence.rename(user_id, name, guest=guest, match_ids=[*latest, *unended])
    if len(latest) == MATCHES_A_STEP:
        Renaming.objects.create(user_id=user_id, name=name, guest=guest, before=latest[-1])
        wake(TASK, user_id)


def steps(user_id: int) -> Iterator[int]:
    while count := _step(user_id):
        yield count


def sweep() -> None:
    stalled = Renaming.objects.filter(moved_at__lt=timezone.now() - PATIENCE)
    for user_id in list(stalled.values_list("user_id", flat=True)):
        if stalled.filter(user_id=user_id).update(moved_at=timezone.now()):
            wake(TASK, user_id)


@transaction.atomic
def _step(user_id: int) -> int:
    renaming = Renaming.objects.select_for_update().filter(user_id=user_id).first()
    if renaming is None:
        return 0
    match_ids = list(_match_ids(user_id).filter(match_id__lt=renaming.before)[:MATCHES_A_STEP])
    if match_ids:
        presence.rename(user_id, renaming.name, guest=renaming.guest, match_ids=match_ids)
        renaming.before, renaming.moved_at = match_ids[-1], timezone.now()
        renaming.save()
    else:
        renaming.delete()
    return len(match_ids)


def _match_ids(user_id: int) -> QuerySet[Seat, int]:
    return (
        Seat.objects.filter(user_id=user_id)
        .order_by("-match_id")
        .values_list("match_id", flat=True)
    )
