import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from django.db import connection

from games.matches import access
from games.matches.models import Match, Outage
from games.matches.settlement import results
from tests.tables import table as other_match
from tests.tournaments.events import (
    created,
    entry,
    finish_round,
    finish_table,
    later,
    live_at,
    people,
    play_by_bots,
    row_of,
    settle,
    standings,
    started,
    table_of,
    users,
)
from tournaments import store, tasks
from tournaments.models import Chair, Table
from tournaments.rehearsal import autoplay
from tournaments.reporting import exports, for_moderators, report
from tournaments.running import draw, organising, progress, tables
from tournaments.store import current_tables, tables_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("count", "settings", "tables_by_round"),
    [
        (2, {}, [1, 1]),
        (5, {"format": "league", "rounds": 1, "cut": 4, "duplicate": True}, [2, 1]),
        (6, {"format": "knockout", "game": "yanik", "partners": True}, [2, 1]),
    ],
)
def test_a_tournament_runs_to_its_podium(count, settings, tables_by_round):
    tournament = started(count, "orta", **settings)
    autoplay.play_out(tournament, Random(1))
    assert tournament.phase == "finished"
    assert [each.tables.count() for each in tournament.drawn_rounds.all()] == tables_by_round
    best = [row.entrant for row in standings(tournament)[:3]]
    assert [e.pk for e in tournament.entrants.exclude(trophy=None).order_by("trophy")] == best


def test_the_sweep_alone_finds_what_is_due():
    soon, far = created(starts_at=later(minutes=40)), created(starts_at=later(days=1))
    running = started(2)
    assert list(progress.due(later())) == [running]
    assert set(progress.due(later(minutes=11))) == {running, soon}
    assert far in progress.due(later(days=1))


def test_a_burst_of_changes_shares_a_poke_and_the_sweep_sends_the_last(monkeypatch):
    tournament, poked = created(starts_at=later(days=1)), []
    monkeypatch.setattr(store.push, "poke", lambda group, topic: poked.append(group))
    monkeypatch.setattr(store, "POKE_GAP", timedelta(hours=1))
    autoplay.enter_all(tournament, people(5))
    assert poked == [tournament.group] and tournament in progress.due(later())
    monkeypatch.setattr(store, "POKE_GAP", timedelta(0))
    monkeypatch.setattr(store, "SPREAD_SECONDS_AN_ENTRANT", 0)
    settle(tournament)
    assert poked == [tournament.group] * 2 and tournament not in progress.due(later())


def test_a_round_closes_only_when_every_table_has_a_result():
    tournament = started(5)
    first, second = current_tables(tournament)
    finish_table(first)
    settle(tournament)
    assert tournament.phase == "playing"
    assert sum(row.points > 0 for row in standings(tournament)) == first.chairs.count()
    finish_table(second)
    settle(tournament)
    assert tournament.phase == "break" and tournament.seconds_left == pytest.approx(60, abs=30)
    settle(tournament, later(seconds=61))
    assert (tournament.phase, tournament.round_number) == ("seating", 2)


def test_bots_finish_a_slow_table_when_the_time_is_up():
    tournament = started(4, round_minutes=5)
    table = current_tables(tournament).get()
    settle(tournament, later(minutes=4))
    assert not any(sitter.unseated for sitter in live_at(table).sitters)
    settle(tournament, later(minutes=5))
    play_by_bots(table)
    settle(tournament)
    assert tournament.phase == "break"


def test_an_outage_is_added_to_the_round_once():
    tournament = started(2, round_minutes=5)
    before, now = tournament.due_at, time.time()
    Outage.objects.bulk_create(
        [Outage(began=now, ended=now + 90), Outage(began=now + 30, ended=now + 120)]
    )
    settle(tournament)
    settle(tournament)
    assert (tournament.due_at - before).total_seconds() == pytest.approx(120, abs=0.01)


def test_someone_in_another_match_keeps_the_seat_and_is_not_pulled_away(monkeypatch):
    sent = []
    monkeypatch.setattr(
        tables.push, "send_to_page", lambda user_id, url, after: sent.append(user_id)
    )
    tournament, (busy, free) = created(), people(2)
    other_match(busy)
    autoplay.enter_all(tournament, [busy, free])
    autoplay.start_round(tournament)
    assert sent == [free.pk]
    settle(tournament, later(seconds=20))
    settle(tournament, later(seconds=40))
    assert busy.notices.get().url == table_of(tournament, busy).match.get_absolute_url()


def test_someone_in_another_match_for_points_misses_a_round_for_points():
    tournament, (busy, *free) = created(rated=True), people(4)
    other_match(busy, rated=True)
    autoplay.enter_all(tournament, [busy, *free])
    autoplay.start_round(tournament)
    match = table_of(tournament, busy).match
    assert match.rated and {seat.user for seat in match.seats.all()} == {*free, None}
    assert Chair.objects.get(forfeited=True).entrant.user == busy


def test_a_crash_at_any_step_seats_nobody_twice(monkeypatch):
    """Each step is first run up to its end and then dropped, as by a kill before the commit."""
    monkeypatch.setattr(tables, "BATCH", 1)
    tournament, step = created(break_seconds=0), progress._step
    autoplay.enter_all(tournament, people(5))

    def dying(*arguments):
        step(*arguments)
        raise SystemError

    for minute in range(100):
        with monkeypatch.context() as patch, pytest.raises(SystemError):
            patch.setattr(progress, "_step", dying)
            progress.advance(tournament.pk, later(minutes=minute))
        progress.advance(tournament.pk, later(minutes=minute))
        tournament.refresh_from_db()
        if tournament.over:
            break
        for table in current_tables(tournament).exclude(match=None):
            finish_table(table)
    assert tournament.phase == "finished"
    assert Match.objects.count() == Table.objects.count() == 4
    assert [row.played for row in standings(tournament)] == [2] * 5


@pytest.mark.django_db(transaction=True)
def test_tasks_that_race_seat_a_round_once():
    tournament = created()
    autoplay.enter_all(tournament, people(9))

    def run(_worker):
        for seconds in range(0, 60, 10):
            progress.advance(tournament.pk, later(seconds=seconds))
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, range(4)))
    assert (Match.objects.count(), Chair.objects.count()) == (3, 9)


def test_a_draw_prepared_before_a_change_is_not_used(monkeypatch):
    tournament, prepare = started(3), draw.prepare
    finish_round(tournament)
    leaver = entry(tournament, users(tournament)[0])

    def overtaken(seen):
        monkeypatch.setattr(draw, "prepare", prepare)
        prepared = prepare(seen)
        organising.remove(seen.pk, seen.organiser, leaver.pk)
        return prepared

    monkeypatch.setattr(draw, "prepare", overtaken)
    autoplay.start_round(tournament)
    assert tournament.round_number == 2 and leaver.chairs.count() == 1


def test_a_duplicate_round_shares_its_deals_and_hides_them_until_its_last_table_ends():
    tournament = started(8, duplicate=True)
    first, second = current_tables(tournament)
    assert live_at(first).rules.held(live_at(first).state) == live_at(second).rules.held(
        live_at(second).state
    )
    finish_table(first)
    settle(tournament)
    player, stranger = first.chairs.first().entrant.user, tournament.organiser
    assert not access.may_watch(first.match, stranger)
    assert not access.may_replay(first.match, player)
    export = exports.as_json(tournament, report.build(tournament))
    assert {side["total"] for each in export["results"] for side in each["sides"]} == {None}
    assert not any(row["points"] or row["margin"] for row in export["standings"])
    finish_round(tournament)
    assert access.may_replay(current_tables(tournament).first().match, stranger)
    assert sum(row.points for row in standings(tournament)) == 8 * 50


def test_other_rounds_give_each_table_deals_of_its_own():
    assert len({table.deal_set_id for table in current_tables(started(8))}) == 2


def test_standings_and_trophies_follow_a_revised_result(monkeypatch):
    monkeypatch.setattr(tasks.store, "hurry", progress.advance)
    tournament = started(4, rounds=1)
    finish_round(tournament)
    match, winner = tables_of(tournament).get().match, standings(tournament)[0].people[0]
    results.revise(match.pk, "ruling", put_last=[match.seats.get(user=winner).index])
    assert (row_of(tournament, winner).rank, row_of(tournament, winner).points) == (4, 1)
    tasks.sweep_rulings()
    assert entry(tournament, winner).trophy is None
    assert entry(tournament, standings(tournament)[0].people[0]).trophy == 1
    assert "trophies follow" in for_moderators.effect_of_revision(match.pk)

    results.revise(match.pk, "second ruling", void=True)
    assert not any(row.points for row in standings(tournament))


def test_a_revision_changes_who_goes_on_only_until_the_next_round_is_drawn():
    tournament = started(8, format="knockout")
    finish_round(tournament)
    match = current_tables(tournament).first().match
    winner = match.seats.filter(user__in=[r.people[0] for r in standings(tournament)[:4]]).first()
    assert "will use the new result" in for_moderators.effect_of_revision(match.pk)
    results.revise(match.pk, "ruling", put_last=[winner.index])
    assert not row_of(tournament, winner.user).through

    autoplay.start_round(tournament)
    finalists = {row.entrant for row in standings(tournament)[:4]}
    assert "already started" in for_moderators.effect_of_revision(match.pk)
    results.revise(match.pk, "appeal")
    assert {row.entrant for row in standings(tournament)[:4]} == finalists
    assert table_of(tournament, winner.user) is None


def test_moderators_can_tell_the_matches_of_running_tournaments():
    tournament, elsewhere = started(2, rounds=1), other_match()
    match = current_tables(tournament).get().match
    assert list(Match.objects.filter(for_moderators.in_running_tournament())) == [match]
    assert for_moderators.effect_of_revision(elsewhere.pk) == ""
    finish_round(tournament)
    assert not Match.objects.filter(for_moderators.in_running_tournament())
