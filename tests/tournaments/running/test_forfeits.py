"""The table, the standings, the cups and the ledger tell one story."""

import pytest
from django.urls import reverse

from accounts import ledger, sanctions
from games.disputes import checks, tasks, walkouts
from games.disputes.models import WalkOut
from games.matches import actions, presence
from games.matches.settlement import results
from tests.disputes import court
from tests.tables import table as other_match
from tests.tournaments.events import (
    created,
    entry,
    finish_round,
    finish_table,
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
from tournaments.rehearsal import autoplay
from tournaments.reporting import for_moderators, report
from tournaments.running import entries, organising
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _english_pages(client, settings):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"


def walks_away(tournament, user):
    match = table_of(tournament, user).match
    presence.connect(match.pk, user.pk, "test:1", "")
    actions.act(match.pk, user.pk, {"type": "leave"})


def suspended(tournament, user):
    sanctions.impose(user.pk, "suspend", later(hours=1), "", "test")
    tasks.sweep()


def withdraws(tournament, user):
    entries.withdraw(tournament.pk, user)


def removed(tournament, user):
    organising.remove(tournament.pk, tournament.organiser, entry(tournament, user).pk)


def readmitted(tournament, user):
    removed(tournament, user)
    organising.readmit(tournament.pk, tournament.organiser, entry(tournament, user).pk)


def cups(tournament):
    return {each.user: each.trophy for each in tournament.entrants.exclude(trophy=None)}


@pytest.mark.parametrize(
    ("leaves", "moves", "walk_out"),
    [
        (walks_away, 0, True),
        (suspended, 0, False),
        (suspended, 4, False),
        (withdraws, 4, True),
        (removed, 4, False),
        (readmitted, 4, False),
    ],
)
def test_a_seat_not_played_is_last_everywhere(client, leaves, moves, walk_out):
    tournament = started(2, rounds=1, rated=True)
    gone, stayed = users(tournament)
    match = court.play(table_of(tournament, gone).match, moves)
    leaves(tournament, gone)
    court.paid(court.play(match))
    settle(tournament)
    walkouts.sweep()
    assert match.seats.get(user=gone).place == 4 and ledger.balance(gone.pk, "batak") == 1499
    row = row_of(tournament, gone)
    assert (row.rank, row.points, cups(tournament)) == (2, 0, {stayed: 1})
    sides = report.build(tournament).rounds[0].tables[0].sides
    assert [side.place for side in sides] == results.official(match.pk).places
    assert len(client.get(tournament.get_absolute_url()).context["podium"]) == 1
    assert WalkOut.objects.filter(seat__user=gone).exists() == walk_out
    assert not any(check.differences for check in checks.check_match(match.pk))


def test_a_suspension_is_a_forfeit_at_once(django_capture_on_commit_callbacks):
    tournament = started(2)
    user = users(tournament)[0]
    alone = other_match(user, kind="quick")
    with django_capture_on_commit_callbacks(execute=True):
        sanctions.impose(user.pk, "suspend", later(hours=1), "", "test")
    live = live_at(table_of(tournament, user))
    sitter = live.sitters[live.seat_of(user.pk)]
    assert (sitter.forfeit, sitter.played_by_bot) == ("suspended", True)
    assert not alone.events.exists()


def test_the_bot_in_a_forfeited_chair_is_last_on_the_yazboz_too():
    tournament, (busy, *free) = created(rated=True), people(4)
    other_match(busy, rated=True)
    autoplay.enter_all(tournament, [busy, *free])
    autoplay.start_round(tournament)
    match = table_of(tournament, busy).match
    finish_round(tournament)
    assert match.seats.get(user=None).place == 4


def test_a_readmitted_player_is_told_that_the_match_stays_forfeited(client):
    tournament = started(2)
    user = users(tournament)[0]
    match = table_of(tournament, user).match
    readmitted(tournament, user)
    assert "stays forfeited" in str(user.notices.last())
    client.force_login(user)
    page = client.get(match.get_absolute_url()).text
    assert "The organiser removed you" in page and "You are in the tournament, but" in page
    assert "match is forfeited" in client.get(tournament.get_absolute_url()).text


def test_a_no_shows_knockout_place_goes_to_someone_who_played(client):
    tournament = started(5, format="knockout")
    short = next(table for table in current_tables(tournament) if table.chairs.count() == 2)
    absent = short.chairs.first().entrant.user
    finish_round(tournament, [absent])
    autoplay.start_round(tournament)
    assert (
        table_of(tournament, absent) is None
        and current_tables(tournament).get().chairs.count() == 4
    )
    assert "Took a free place" in client.get(tournament.get_absolute_url() + "?tab=bracket").text


def test_the_bracket_and_the_projector_say_who_left(client):
    tournament = started(8, format="knockout")
    finish_round(tournament)
    one, other = (row.people[0] for row in standings(tournament)[:2])
    removed(tournament, one)
    withdraws(tournament, other)
    for page in ("?tab=bracket", "projector/"):
        text = client.get(tournament.get_absolute_url() + page).text
        bracket = text.partition('id="bracket"')[2]
        assert "Disqualified" in bracket and "Withdrew" in bracket


def test_a_pair_that_withdraws_from_the_final_wins_nothing_and_one_of_it_walks_out():
    tournament = started(4, format="knockout", game="yanik", partners=True, rated=True)
    pair, rivals = tournament.entrants.all()
    entries.withdraw(tournament.pk, pair.partner)
    finish_round(tournament, absent=rivals.people)
    walkouts.sweep()
    assert tournament.phase == "finished" and not cups(tournament)
    assert [each.seat.user for each in WalkOut.objects.all()] == [pair.partner]


def test_a_leader_who_withdraws_ranks_below_those_who_stay():
    tournament = started(3)
    finish_round(tournament)
    leader = standings(tournament)[0].people[0]
    withdraws(tournament, leader)
    assert row_of(tournament, leader).rank == 3
    tournament.entrants.update(keeps_rank=True)
    assert row_of(tournament, leader).rank == 1


def test_a_duplicate_table_is_paid_only_when_the_round_is_over():
    tournament = started(8, duplicate=True, rated=True)
    first, second = current_tables(tournament)
    finish_table(first)
    results.pay(first.match_id)
    assert not results.payable() and court.balances(users(tournament)) == [1500] * 8
    again = other_match(*(seat.user for seat in first.match.seats.all()))
    assert {seat.points_before for seat in again.seats.all()} == {1500}
    finish_table(second)
    assert not results.payable()
    settle(tournament)
    assert set(results.payable()) == {first.match, second.match}


def test_voiding_a_duplicate_table_leaves_the_others_scores():
    tournament = started(8, duplicate=True)
    finish_round(tournament)
    voided = current_tables(tournament).first().match
    before = {row.people[0]: row.points for row in standings(tournament)}
    assert "keep their matchpoints" in for_moderators.effect_of_revision(voided.pk)
    results.revise(voided.pk, "ruling", void=True)
    at_void = {seat.user: 0 for seat in voided.seats.all()}
    assert {row.people[0]: row.points for row in standings(tournament)} == before | at_void


def test_a_lost_cup_is_announced(client):
    tournament = started(4, rounds=1)
    finish_round(tournament)
    winner = standings(tournament)[0].people[0]
    seat = winner.seats.get()
    results.revise(seat.match_id, "ruling", put_last=[seat.index])
    settle(tournament)
    assert "no longer on the podium" in str(winner.notices.last())
    assert winner not in cups(tournament)
    assert "Put last" in client.get(reverse("matches:table", args=[seat.match.code])).text
