from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db.models import F

from accounts import sanctions
from accounts.models import Sanction
from games.matches.models import Match
from games.matches.settlement import results
from kagitoyna.core.append_only import AppendOnlyError
from kagitoyna.core.errors import Forbidden, Refused
from tests.tournaments.events import (
    created,
    entry,
    finish_round,
    later,
    live_at,
    people,
    row_of,
    settle,
    standings,
    started,
    table_of,
    users,
)
from tournaments.models import Tournament
from tournaments.rehearsal import autoplay
from tournaments.reporting import exports, report
from tournaments.running import creation, entries, organiser_calls, organising, progress
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def log(tournament):
    return list(tournament.acts.order_by("id").values_list("kind", flat=True))[1:]


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"game": "yanik", "duplicate": True}, "duplicate"),
        ({"format": "knockout", "duplicate": True}, "duplicate"),
        ({"cap": 4, "duplicate": True}, "duplicate"),
        ({"partners": True}, "partners"),
        ({"format": "knockout", "cut": 4}, "cut"),
        ({"cut": 8, "cap": 6}, "cut"),
        ({"cut": 2}, "cut"),
        ({"rounds": 0}, "rounds"),
        ({"cap": 1}, "cap"),
        ({"hands": 11, "round_minutes": 5}, "round_minutes"),
    ],
)
def test_impossible_settings_are_refused_by_name(settings, field):
    with pytest.raises(ValidationError) as caught:
        created(**settings)
    assert list(caught.value.message_dict) == [field]


def test_only_staff_can_make_it_count_for_points():
    with pytest.raises(Forbidden):
        creation.create(people(1)[0], name="x", game="batak", rounds=1, rated=True)


def test_a_raised_cap_lets_the_waiting_list_in_but_the_game_stays():
    tournament = created(cap=2)
    autoplay.enter_all(tournament, people(3))
    creation.edit(tournament.pk, tournament.organiser, cap=3)
    assert tournament.entrants.filter(state="entered").count() == 3
    for change in ({"game": "yanik"}, {"cap": 2}, {"rated": True}):
        with pytest.raises(Refused):
            creation.edit(tournament.pk, tournament.organiser, **change)
    assert log(tournament) == ["edit"]


def test_nobody_else_can_organise():
    tournament = started(2)
    with pytest.raises(Forbidden):
        organising.cancel(tournament.pk, users(tournament)[0])
    assert not log(tournament)


def test_a_pause_stops_every_clock_and_gives_the_time_back():
    tournament = started(2, round_minutes=5)
    table, due = current_tables(tournament).get(), tournament.due_at
    organising.pause(tournament.pk, tournament.organiser)
    organising.pause(tournament.pk, tournament.organiser)
    settle(tournament, later(hours=1))
    assert live_at(table).clock_stopped_at and not current_tables(tournament).get().out_of_time
    organising.resume(tournament.pk, tournament.organiser)
    tournament.refresh_from_db()
    assert tournament.due_at > due and not live_at(table).clock_stopped_at
    assert log(tournament) == ["pause", "resume"]


def test_a_forgotten_pause_ends_by_itself():
    tournament = started(2, round_minutes=5)
    due = tournament.due_at
    organising.pause(tournament.pk, tournament.organiser)
    settle(tournament, later() + progress.LONGEST_PAUSE)
    assert tournament.paused_at is None and tournament.due_at >= due + progress.LONGEST_PAUSE


def test_extending_puts_off_the_limit_until_the_bots_have_the_tables():
    tournament = started(2, round_minutes=5)
    due = tournament.due_at
    organising.extend(tournament.pk, tournament.organiser, 10)
    settle(tournament, later(minutes=14))
    assert tournament.due_at == due + timedelta(minutes=10)
    settle(tournament, later(minutes=15))
    with pytest.raises(Refused, match="run out"):
        organising.extend(tournament.pk, tournament.organiser, 10)


def test_the_removed_rank_last_until_they_are_readmitted():
    tournament = started(3, rounds=3)
    finish_round(tournament)
    leader, by = standings(tournament)[0].people[0], tournament.organiser
    organising.remove(tournament.pk, by, entry(tournament, leader).pk, "rude")
    assert row_of(tournament, leader).rank == 3
    with pytest.raises(Forbidden):
        entries.enter(tournament.pk, leader)
    organising.readmit(tournament.pk, by, entry(tournament, leader).pk)
    assert row_of(tournament, leader).rank == 1
    organising.start_now(tournament.pk, by)
    autoplay.start_round(tournament)
    organising.remove(tournament.pk, by, entry(tournament, leader).pk)
    live = live_at(table_of(tournament, leader))
    assert live.sitters[live.seat_of(leader.pk)].unseated
    assert log(tournament) == ["remove", "readmit", "start", "remove"]
    with pytest.raises(AppendOnlyError):
        tournament.acts.all().delete()


def test_cancelling_voids_the_matches_in_play_and_is_final():
    tournament = started(2)
    organising.cancel(tournament.pk, tournament.organiser, "power cut")
    settle(tournament, later(days=1))
    assert tournament.phase == "cancelled" and not tournament.entrants.exclude(trophy=None)
    assert results.official(current_tables(tournament).get().match_id).void
    with pytest.raises(Refused, match="over"):
        organising.pause(tournament.pk, tournament.organiser)


def test_a_called_organiser_stops_that_tables_clock_only():
    tournament = started(8)
    by, caller = tournament.organiser, users(tournament)[0]
    table = table_of(tournament, caller)
    other = current_tables(tournament).exclude(pk=table.pk).get()
    organiser_calls.call_organiser(tournament.pk, caller)
    organiser_calls.call_organiser(tournament.pk, caller)
    assert caller.name in str(by.notices.get())
    organiser_calls.stop_clock(tournament.pk, by, table.pk)
    assert live_at(table).clock_stopped_at and not live_at(other).clock_stopped_at

    organising.pause(tournament.pk, by)
    organising.resume(tournament.pk, by)
    assert live_at(table).clock_stopped_at
    organiser_calls.start_clock(tournament.pk, by, table.pk)
    assert not live_at(table).clock_stopped_at and table.calls.get().answered
    assert log(tournament) == ["stop_clock", "pause", "resume", "start_clock"]
    with pytest.raises(Refused, match="not playing"):
        organiser_calls.call_organiser(tournament.pk, by)


def test_a_suspended_organiser_cannot_act_and_the_tournament_goes_on():
    tournament = started(2, rounds=1)
    by = tournament.organiser
    sanctions.impose(by.pk, Sanction.Kind.SUSPEND, later(hours=1), "", "key")
    with pytest.raises(Forbidden):
        organising.cancel(tournament.pk, by)
    finish_round(tournament)
    assert tournament.phase == "finished"


def test_a_pause_before_the_start_stops_the_countdown():
    tournament = created(starts_at=later(days=1))
    start = tournament.starts_at
    organising.pause(tournament.pk, tournament.organiser)
    Tournament.objects.update(paused_at=later(minutes=-10), told_revision=F("revision"))
    tournament.refresh_from_db()
    assert tournament.seconds_left == round((start - tournament.paused_at).total_seconds())
    assert tournament in progress.due(later() + progress.LONGEST_PAUSE)
    paused_at, now = tournament.paused_at, later() + progress.LONGEST_PAUSE
    settle(tournament, now)
    assert tournament.starts_at == start + (now - paused_at)


def test_extending_a_start_that_has_passed_counts_from_now():
    tournament, before = created(starts_at=later(minutes=-10)), later(minutes=5)
    organising.extend(tournament.pk, tournament.organiser, 5)
    tournament.refresh_from_db()
    assert before <= tournament.starts_at <= later(minutes=5)


def test_announcements_can_be_cleared_from_every_page(client):
    tournament = started(2)
    home, by = tournament.get_absolute_url(), tournament.organiser
    table = current_tables(tournament).get().match.get_absolute_url()
    pages = (home, f"{home}projector/", f"{home}desk/", table)
    client.force_login(by)
    for text in ("Çay molası", "Çay bitti"):
        organising.announce(tournament.pk, by, text)
    assert all("Çay bitti" in client.get(page).text for page in pages)
    for _press in range(2):
        client.post(f"{home}desk/clear-announcements/")
    assert not any("Çay " in client.get(page).text for page in pages)
    assert log(tournament) == ["announce"] * 3
    organising.announce(tournament.pk, by, "Kahve")
    assert "Kahve" in client.get(home).text and "Çay " not in client.get(home).text


def test_a_match_code_is_exported_as_it_is():
    tournament = started(2)
    Match.objects.update(code="2abcdefghjkm")
    assert ";2abcdefghjkm\r\n" in exports.results_csv(report.build(tournament))


def test_entrants_are_told_when_the_plan_changes_before_the_start():
    tournament, (user,) = created(starts_at=later(days=2)), people(1)
    entries.enter(tournament.pk, user)
    by = tournament.organiser
    creation.edit(tournament.pk, by, name="Bahar Kupası", starts_at=tournament.starts_at)
    assert not user.notices.exists()
    creation.edit(tournament.pk, by, starts_at=later(days=3))
    organising.extend(tournament.pk, by, 10)
    organising.announce(tournament.pk, by, "Salon değişti.")
    told = [notice.text.split()[-1] for notice in user.notices.order_by("pk")]
    assert told == ["moved.", "moved.", "announcement."]
