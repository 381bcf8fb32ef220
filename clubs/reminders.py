"""A notice to every member on the day before an event."""

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.notices import notify
from clubs import access
from clubs.models import Event
from tournaments.models import Tournament

AHEAD = timedelta(hours=24)


def due(now: datetime) -> QuerySet[Event]:
    """An event that is put off by days is told of again."""
    untold = Q(reminded_at=None) | Q(reminded_at__lt=F("tournament__starts_at") - 2 * AHEAD)
    return Event.objects.filter(
        untold,
        tournament__phase__in=Tournament.UPCOMING,
        tournament__starts_at__range=(now, now + AHEAD),
    )


def send(event: Event, now: datetime) -> None:
    """The mark and the notices are saved together, so each is sent exactly once."""
    with access.locked(event.club_id) as club:
        if not due(now).filter(pk=event.pk).update(reminded_at=now):
            return
        tournament = event.tournament
        text = gettext_noop("%(club)s: %(tournament)s starts on %(day)s at %(time)s.")
        start = tournament.starts_at.astimezone(club.tzinfo)
        when = {"day": f"{start:%d.%m.%Y}", "time": f"{start:%H:%M}"}
        url = tournament.get_absolute_url()
        for member in club.members.present().exclude(user=None):
            notify(member.user_id or 0, text, url, club=club.name, tournament=str(event), **when)
