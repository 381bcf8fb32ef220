"""A club's events as an iCalendar file, to open once or to subscribe to."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import icalendar
from django.core import signing
from django.utils import timezone

from clubs import weeks
from clubs.models import Club, Event, Member
from tournaments.models import Tournament

KEPT_FOR = timedelta(days=90)
ALARM = timedelta(hours=2)
# A knockout's rounds depend on who comes.
USUAL_ROUNDS = 3

_signer = signing.Signer(salt="club-calendar")


def key_for(member: Member) -> str:
    """A calendar program has no login. The key works for as long as the membership lasts."""
    return _signer.sign(str(member.pk))


def is_key(club: Club, key: str) -> bool:
    try:
        return club.members.present().filter(pk=_signer.unsign(key)).exists()
    except signing.BadSignature:
        return False


def of_club(club: Club, absolute: Callable[[str], str]) -> bytes:
    calendar = _calendar(club)
    calendar.add("x-wr-calname", club.name)
    recent = club.events.filter(tournament__starts_at__gt=timezone.now() - KEPT_FOR)
    for event in recent.select_related("tournament").order_by("tournament__starts_at"):
        calendar.add_component(_made(event.uid, event.tournament, absolute))
    for plan in weeks.planned(club):
        url = absolute(club.get_absolute_url())
        calendar.add_component(_entry(plan.uid, plan.name, plan.starts_at, plan.like, url))
    return calendar.to_ical()


def of_event(event: Event, absolute: Callable[[str], str]) -> bytes:
    calendar = _calendar(event.club)
    calendar.add_component(_made(event.uid, event.tournament, absolute))
    return calendar.to_ical()


def _calendar(club: Club) -> icalendar.Calendar:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//KagitOyna//Clubs//TR")
    calendar.add("version", "2.0")
    calendar.add("x-wr-timezone", club.zone)
    return calendar


def _made(uid: str, tournament: Tournament, absolute: Callable[[str], str]) -> icalendar.Event:
    url = absolute(tournament.get_absolute_url())
    entry = _entry(uid, tournament.name, tournament.starts_at, tournament, url)
    entry.add("sequence", tournament.revision + 1)
    if tournament.phase == Tournament.Phase.CANCELLED:
        entry.add("status", "CANCELLED")
        entry.subcomponents.clear()
    return entry


def _entry(uid: str, name: str, start: datetime, like: Tournament, url: str) -> icalendar.Event:
    start = start.astimezone(UTC).replace(microsecond=0)
    length = timedelta(minutes=like.round_minutes * (like.rounds or USUAL_ROUNDS))
    entry = icalendar.Event()
    entry.add("uid", f"{uid}@kagitoyna")
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    entry.add("dtend", start + length)
    entry.add("summary", name)
    entry.add("description", "\n".join(filter(None, [*like.description.splitlines(), url])))
    entry.add("url", url)
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", name)
    alarm.add("trigger", -ALARM)
    entry.add_component(alarm)
    return entry
