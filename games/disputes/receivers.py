from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import erasing, expiring, exporting, replaced, suspended
from games.disputes import cases, networks, tasks, walkouts
from games.disputes.conduct.filing import followed_by
from games.disputes.models import Appeal, Case, NetworkTrace, Question, Report, Ruling, WalkOut
from games.matches import control
from games.matches.models import Match
from games.matches.signals import asking_who_walked_out, match_ended, seat_connected
from kagitoyna.core.celery import wake
from kagitoyna.core.errors import Refused


@receiver(seat_connected)
def remember_network(match_id: int, user_id: int, address: str, **signal: Any) -> None:
    networks.remember(match_id, user_id, address)


@receiver(match_ended)
def count_walk_outs(match_id: int, **signal: Any) -> None:
    if Match.objects.filter(pk=match_id, rated=True).exists():
        wake(tasks.count_walk_outs, match_id)


@receiver(asking_who_walked_out)
def name_leavers(match: Match, **signal: Any) -> set[int]:
    return walkouts.seats_that_left(match)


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
        "reports_outside_matches": list(user.reports.values("at", "kind", "text")),
        "appeals_outside_matches": list(
            Appeal.objects.filter(case__person=user).values("at", "text")
        ),
        "rulings_outside_matches": list(
            Ruling.objects.filter(case__in=followed_by(user), case__person=user).values(
                "at", "kind", "hours", "reason"
            )
        ),
        # Not the hash itself: with it, anyone could test whether two addresses hash alike.
        "network_hashes_kept": rows(NetworkTrace),
    }


@receiver(expiring)
def keep_guest(user: User, **signal: Any) -> None:
    """So that they can still be asked, told of a ruling, and held to it."""
    if user.seats.filter(match__case__isnull=False).exists() or user.cases_about.exists():
        raise Refused


@receiver(replaced)
def hand_over_cases(user: User, guest_id: int, **signal: Any) -> None:
    """A sanction follows a guest to their account, and so does the right to appeal it."""
    Report.objects.filter(by_id=guest_id).update(by=user)
    Case.objects.filter(person_id=guest_id).exclude(state__in=Case.UNRULED).update(person=user)


@receiver(erasing)
def erase(user: User, **signal: Any) -> None:
    """What the person wrote goes. Rulings stay, because other people's points rest on them."""
    Report.objects.filter(seat__user=user).update(text="")
    Question.objects.filter(seat__user=user).update(answer="")
    Appeal.objects.filter(seat__user=user).update(text="")
    user.reports.update(text="")
    Report.objects.filter(case__person=user, kind=Report.Kind.NAME).update(quoted="")
    Appeal.objects.filter(case__person=user).update(text="")
    NetworkTrace.objects.filter(seat__user=user).delete()
    for case_id in user.cases.exclude(state__in=Case.SETTLED).values_list("pk", flat=True):
        cases.release(user, case_id)
