"""Events that repeat. As each one starts, the sweep makes the next from it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.notices import notify
from clubs import access, copies
from clubs.models import Club, Event, Weekly
from clubs.seasons import planning
from kagitoyna.core.errors import Refused
from tournaments.models import Tournament
from tournaments.running import creation

WEEK = timedelta(days=7)
MOST_WEEKLIES = 7
MOST_PLANNED = 12
# So many in a row that nobody played, and the club has plainly stopped meeting.
MOST_UNPLAYED = 3

SEASON_FULL = gettext_noop("%(tournament)s no longer repeats: its season has all its nights.")
UNPLAYED = gettext_noop("%(tournament)s no longer repeats: the last weeks were not played.")
REFUSED = gettext_noop("%(tournament)s no longer repeats: next week's could not be made.")


class Plan(NamedTuple):
    """An event that is not made yet."""

    uid: str
    name: str
    starts_at: datetime
    like: Tournament


def running(club: Club) -> QuerySet[Weekly]:
    return club.weeklies.exclude(due_at=None)


def repeats(event: Event) -> bool:
    return bool(event.weekly and event.weekly.due_at)


def set_repeating(club: Club, event: Event, *, weekly: bool) -> None:
    """With the club locked. Stopping leaves the events that are already made."""
    if weekly == repeats(event):
        return
    if not weekly:
        club.weeklies.filter(pk=event.weekly_id or 0).update(due_at=None)
        return
    if running(club).count() >= MOST_WEEKLIES:
        raise Refused(_("A club has %(most)d weekly events at most.") % {"most": MOST_WEEKLIES})
    if event.weekly and _latest(event.weekly)[0] != event:
        raise Refused(_("A later event followed this one. Let that one repeat instead."))
    start = event.tournament.starts_at.astimezone(club.tzinfo)
    time = start.time().replace(second=0, microsecond=0)
    event.weekly = club.weeklies.create(day=start.date() + WEEK, time=time, due_at=start)
    event.save(update_fields=["weekly"])


def due(now: datetime) -> QuerySet[Weekly]:
    return Weekly.objects.filter(due_at__lte=now)


def make_next(weekly: Weekly, now: datetime) -> None:
    """The event and the step to the next week are saved together, so no week is made twice."""
    with access.locked(weekly.club_id) as club:
        for own in club.weeklies.filter(pk=weekly.pk, due_at__lte=now):
            # The weeks that passed while the site was down are not made up for.
            while own.starts_at <= now:
                own.day += WEEK
            latest = _latest(own)
            if why := _reason_to_stop(club, latest) or _copy(club, own, latest[0]):
                own.due_at = None
                url = reverse("clubs:events", args=[club.code])
                notify(club.owner_id, why, url, tournament=str(latest[0]))
            else:
                own.due_at, own.day = own.starts_at, own.day + WEEK
            own.save()


def planned(club: Club) -> Iterator[Plan]:
    for weekly in running(club):
        last, count = _latest(weekly)[0], MOST_PLANNED
        if last.season:
            count = min(count, last.season.nights - planning.nights_of(last.season).count())
        name = last.tournament.name
        for _week in range(count):
            name = copies.next_name(name)
            yield Plan(_uid(weekly), name, weekly.starts_at, last.tournament)
            weekly.day += WEEK


def _uid(weekly: Weekly) -> str:
    return f"{weekly.club.code}-{weekly.pk}-{weekly.day:%Y%m%d}"


def _latest(weekly: Weekly) -> list[Event]:
    events = weekly.events.select_related("tournament", "season").order_by("-pk")
    return list(events[: MOST_UNPLAYED + 1])


def _reason_to_stop(club: Club, latest: list[Event]) -> str:
    last, *earlier = latest
    if last.season and not planning.with_room(club).filter(pk=last.season.pk).exists():
        return SEASON_FULL
    if sum(not event.tournament.round_number for event in earlier) == MOST_UNPLAYED:
        return UNPLAYED
    return REFUSED if club.hidden or last.tournament.hidden else ""


def _copy(club: Club, weekly: Weekly, last: Event) -> str:
    """Returns why it could not, as when the owner is suspended."""
    settings = copies.settings_after(last.tournament, club.owner) | {"starts_at": weekly.starts_at}
    try:
        with transaction.atomic():
            club.events.create(
                tournament=creation.create(club.owner, **settings),
                season=last.season,
                members_only=last.members_only,
                weekly=weekly,
                uid=_uid(weekly),
            )
    except (Refused, ValidationError):
        return REFUSED
    return ""
