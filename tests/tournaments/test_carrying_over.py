"""Rows from before forfeits were ranked, taken through the migrations' own steps."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from games.disputes import checks
from games.matches import control, store
from games.matches.models import Match
from games.matches.scene import scene_for
from games.matches.settlement import attendance, results
from tests.disputes import court
from tests.tournaments.events import finish_round, row_of, standings, started, table_of, users
from tournaments.models import Chair, Entrant

pytestmark = pytest.mark.django_db


def migrate():
    for name in ("games.matches.migrations.0004_forfeits", "tournaments.migrations.0002_forfeits"):
        import_module(name).carry_over(apps, None)


def test_a_paid_no_show_keeps_the_payout_and_stays_out_of_the_standings(monkeypatch):
    tournament = started(3, rounds=1, rated=True)
    absent, leaver, _other = users(tournament)
    with monkeypatch.context() as before:
        before.setattr(attendance, "no_shows", lambda live: set())
        finish_round(tournament, [absent])
    match = court.paid(Match.objects.get())
    with connection.cursor() as cursor:
        cursor.execute("UPDATE matches_result SET forfeits = NULL")
    case = court.report(match, leaver)
    court.rule(court.moderator("Hakem"), case, "put_last", match.seats.get(user=None).index)
    rank, places = row_of(tournament, leaver).rank, results.official(match.pk).places
    Entrant.objects.filter(user=leaver).update(state="withdrawn")
    with store.changing(match.pk) as live:
        live.put_last = ()
    migrate()
    assert not any(check.differences for check in checks.check_match(match.pk))
    assert [award.place for award in scene_for(store.load(match.pk), None).awards] == places
    assert standings(tournament)[-1].people == [absent] and row_of(tournament, leaver).rank <= rank


def test_a_chair_forfeited_in_a_match_still_in_play_ranks_last():
    tournament = started(4)
    gone = users(tournament)[0]
    match = court.play(table_of(tournament, gone).match, moves=8)
    seat = match.seats.get(user=gone).index
    Chair.objects.filter(entrant__user=gone).update(forfeited=True)
    control.hand_to_bots(match.pk, [seat])
    migrate()
    result = results.official(court.play(match).pk)
    assert (result.forfeits[seat], result.places[seat]) == ("removed", 4)
