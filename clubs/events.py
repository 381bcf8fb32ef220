"""A club's tournaments: making one, and its place in the club."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from clubs import access, members, weeks
from clubs.models import Club, Event, Season
from clubs.seasons import planning
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import Tournament
from tournaments.running import creation, organising

MOST_COMING = 60
# An event with real cards waits for its organiser. After this long it gives its night back.
FORGOTTEN_AFTER = timedelta(days=14)


def create(
    club_id: int,
    by: User,
    *,
    season: Season | None = None,
    members_only: bool = True,
    weekly: bool = False,
    **settings: Any,
) -> Event:
    """`settings` are those of a tournament. By default it is listed if the club is."""
    with access.helping(club_id, by) as club:
        members.check_may_write(club, by)
        planning.check_room(club, season)
        if coming(club).count() >= MOST_COMING:
            words = _("A club has %(most)d events to come at most.")
            raise Refused(words % {"most": MOST_COMING})
        tournament = creation.create(by, **{"private": not club.listed} | settings)
        event = club.events.create(tournament=tournament, season=season, members_only=members_only)
        weeks.set_repeating(club, event, weekly=weekly)
        return event


def change(
    event: Event, by: User, *, season: Season | None, members_only: bool, weekly: bool
) -> None:
    with access.helping(event.club_id, by) as club:
        event = club.events.get(pk=event.pk)
        if season != event.season:
            planning.check_room(club, season)
        event.season, event.members_only = season, members_only
        event.save(update_fields=["season", "members_only"])
        weeks.set_repeating(club, event, weekly=weekly)


def coming(club: Club) -> QuerySet[Event]:
    """Those in play too."""
    return _all(club).exclude(tournament__phase__in=Tournament.OVER).reverse()


def past(club: Club) -> QuerySet[Event]:
    return _all(club).filter(tournament__phase__in=Tournament.OVER)


def last(club: Club) -> Event | None:
    """The one to copy."""
    return _all(club).filter(tournament__withheld__isnull=True).first()


def cancel_forgotten(now: datetime) -> None:
    """Not one that was made or changed since, as when an old night is typed in afterwards."""
    since = now - FORGOTTEN_AFTER
    forgotten = Tournament.objects.filter(
        club_event__isnull=False, phase__in=Tournament.UPCOMING, starts_at__lt=since
    ).exclude(acts__at__gt=since)
    for pk in forgotten.values_list("pk", flat=True):
        with store.changing(pk) as tournament:
            if tournament.upcoming:
                organising.call_off(tournament, None, "")


def _all(club: Club) -> QuerySet[Event]:
    events = club.events.select_related("tournament", "season__club", "weekly")
    return events.order_by("-tournament__starts_at", "-pk")
