from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from accounts import sanctions
from clubs import calendars, events, founding, members, reminders, tasks, weeks
from tests.clubs.nights import event_of, joined, member, season_of, url
from tournaments.models import Tournament

# 20:00 in Berlin, where the clocks go forward on the 28th.
FIRST = datetime(2027, 3, 23, 19, tzinfo=UTC)


@pytest.fixture
def sweep(club, monkeypatch):
    founding.edit(club.pk, club.owner, zone="Europe/Berlin")

    def at(now):
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)
        tasks.sweep()
        tasks.sweep()

    at(FIRST - timedelta(days=3))
    return at


def made():
    return list(Tournament.objects.order_by("pk").values_list("name", "starts_at"))


def test_a_weekly_event_keeps_its_hour_and_stops_with_its_season(club, sweep):
    event = event_of(club, season=season_of(club, nights=2), weekly=True, starts_at=FIRST, hands=7)
    stale = event.weekly
    sweep(FIRST - timedelta(minutes=1))
    assert len(made()) == 1
    sweep(FIRST)
    weeks.make_next(stale, FIRST)
    assert made() == [("Salı 1", FIRST), ("Salı 2", datetime(2027, 3, 30, 18, tzinfo=UTC))]
    copy = Tournament.objects.last()
    assert (copy.hands, copy.real_cards, copy.club_event.season) == (7, True, event.season)
    sweep(FIRST + timedelta(days=8))
    assert len(made()) == 2 and not weeks.running(club)
    assert club.owner.notices.filter(text=weeks.SEASON_FULL).count() == 1


def test_missed_weeks_are_skipped_and_a_forgotten_club_stops(club, sweep):
    event_of(club, weekly=True, starts_at=FIRST)
    sweep(FIRST + timedelta(days=20))
    assert [start.day for _name, start in made()] == [23, 13]
    assert Tournament.objects.first().phase == "cancelled"
    for week in range(3, 9):
        sweep(FIRST + timedelta(weeks=week))
    assert len(made()) == 4 and club.owner.notices.filter(text=weeks.UNPLAYED)


def test_an_old_night_can_be_typed_in_afterwards(club):
    event_of(club, starts_at=timezone.now() - timedelta(days=30))
    tasks.sweep()
    assert Tournament.objects.get().upcoming


def test_a_suspended_owners_event_stops_repeating(club, sweep):
    event_of(club, weekly=True, starts_at=FIRST)
    sanctions.impose(club.owner_id, "suspend", FIRST + timedelta(days=1), "", "key")
    sweep(FIRST)
    assert len(made()) == 1 and not weeks.running(club)


def test_a_reminder_comes_once_and_again_for_another_day(club, sweep):
    user, event = joined(club, "Üye"), event_of(club, starts_at=FIRST)
    sweep(FIRST - timedelta(hours=25))
    assert not user.notices.exists()
    sweep(FIRST - timedelta(hours=23))
    reminders.send(event, FIRST - timedelta(hours=22))
    assert [notice.params["time"] for notice in user.notices.all()] == ["20:00"]
    for later, count in ((timedelta(hours=1), 1), (timedelta(days=3), 2)):
        Tournament.objects.update(starts_at=FIRST + later)
        sweep(FIRST + later - timedelta(hours=2))
        assert user.notices.count() == count


def test_the_calendar_holds_the_season_and_its_text_stays_text(club, sweep, client):
    season, words = season_of(club, nights=3), "Çay; simit,\r\nEND:VEVENT"
    event = event_of(club, season=season, weekly=True, starts_at=FIRST, description=words)

    def entries():
        calendar = icalendar.Calendar.from_ical(client.get(url("calendar", club)).content)
        return [(one["uid"], one["summary"], one.start.hour) for one in calendar.walk("VEVENT")]

    planned = entries()
    assert [one[1:] for one in planned] == [("Salı 1", 19), ("Salı 2", 18), ("Salı 3", 18)]
    sweep(FIRST)
    assert entries() == planned
    events.change(event, club.owner, season=season, members_only=True, weekly=False)
    assert entries() == planned[:2]


def test_a_calendars_key_lasts_as_long_as_the_membership(club, owner, client):
    founding.edit(club.pk, owner, seen_by="members")
    user = joined(club, "Üye")
    key = {"key": calendars.key_for(member(club, "Üye"))}
    assert client.get(url("calendar", club), key).status_code == 200
    members.leave(club.pk, user)
    assert client.get(url("calendar", club), key).status_code == 403
