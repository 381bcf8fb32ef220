from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, expiring, exporting, suspended
from games.disputes import cases, networks, tasks
from games.disputes.models import Appeal, Case, NetworkTrace, Question, Report, Ruling, WalkOut
from games.matches import control
from games.matches.models import Match
from games.matches.signals import match_ended, seat_connected
from kagitoyna.celery import wake
from kagitoyna.errors import Refused


@receiver(seat_connected)
def remember_network(match_id: int, user_id: int, address: str, **signal: Any) -> None:
    networks.remember(match_id, user_id, address)


@receiver(match_ended)
def count_walk_outs(match_id: int, **signal: Any) -> None:
    if Match.objects.filter(pk=match_id, rated=True).exists():
        wake(tasks.count_walk_outs, match_id)


@receiver(suspended)
def forfeit_seats(**signal: Any) -> None:
    control.forfeit_suspended()


@receiver(exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    def rows(model: Any, *fields: str) -> list[dict[str, Any]]:
        mine = model.objects.filter(seat__user=user).values_list("seat__match__code", "at", *fields)
        return [
            {"match": code, "at": at.isoformat(), **dict(zip(fields, values, strict=True))}
            for code, at, *values in mine
        ]

    return {
        "reports": rows(Report, "kind", "deal", "move", "text"),
        "moderators_questions": rows(Question, "text", "answer"),
        "appeals": rows(Appeal, "text"),
        "rulings": rows(Ruling, "kind", "amount", "hours", "reason"),
        "walk_outs": rows(WalkOut, "minutes", "forgiven"),
        # Not the hash itself: with it, anyone could test whether two addresses hash alike.
        "network_hashes_kept": rows(NetworkTrace),
    }


@receiver(expiring)
def keep_guest(user: User, **signal: Any) -> None:
    """So that they can still be asked, told of a ruling, and held to it."""
    if user.seats.filter(match__case__isnull=False).exists():
        raise Refused


@receiver(erasing)
def erase(user: User, **signal: Any) -> None:
    """What the person wrote goes. Rulings stay, because other people's points rest on them."""
    Report.objects.filter(seat__user=user).update(text="")
    Question.objects.filter(seat__user=user).update(answer="")
    Appeal.objects.filter(seat__user=user).update(text="")
    NetworkTrace.objects.filter(seat__user=user).delete()
    for case_id in user.cases.exclude(state__in=Case.SETTLED).values_list("pk", flat=True):
        cases.release(user, case_id)
