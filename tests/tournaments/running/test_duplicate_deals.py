"""A duplicate round owns its deals."""

from importlib import import_module

import pytest
from django.apps import apps

from games.matches import control, deals
from games.matches.models import DealSet
from tests.tables import table
from tests.tournaments.events import drawn, finish_table, later, settle
from tournaments.rehearsal import autoplay
from tournaments.running import impartiality, organising, progress, tables
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def half_started(monkeypatch):
    """Of two tables, the first has ended before the second has begun."""
    monkeypatch.setattr(tables, "BATCH", 1)
    tournament = drawn(8, duplicate=True)
    progress.advance(tournament.pk, later(minutes=1))
    finish_table(current_tables(tournament).first())
    return tournament, *current_tables(tournament)


def test_the_deals_stay_shut_between_tables_and_open_when_the_round_closes(monkeypatch):
    tournament, first, second = half_started(monkeypatch)
    assert second.match is None and not first.match.is_revealed
    waiting, done = (each.chairs.first().entrant.user for each in (second, first))
    assert impartiality.is_to_play(waiting, first.deal_set_id)
    assert not impartiality.is_to_play(done, first.deal_set_id)
    autoplay.start_round(tournament)
    finish_table(current_tables(tournament).last())
    # Nobody has told the tournament, as after a crash.
    assert not DealSet.objects.get().is_open and tournament in progress.due(later())
    settle(tournament)
    assert DealSet.objects.get().is_open


def test_cancelling_opens_them(monkeypatch):
    tournament, _first, _second = half_started(monkeypatch)
    organising.cancel(tournament.pk, tournament.organiser)
    assert current_tables(tournament).first().match.is_revealed


def test_stored_deal_sets_are_carried_over():
    running, ended, unplayed = table(), table(), deals.create()
    control.abandon(ended.pk)
    rounds = []
    for prefix, tables_ended in (("a", None), ("b", 1), ("c", 2)):
        tournament = drawn(8, prefix, duplicate=True)
        if tables_ended:
            autoplay.start_round(tournament)
            for each in current_tables(tournament)[:tables_ended]:
                control.abandon(each.match_id)
        rounds.append(current_tables(tournament).first().deal_set)
    DealSet.objects.update(shared=False, opened_at=None)
    import_module("games.matches.migrations.0006_deal_set_opening").carry_over(apps, None)
    import_module("tournaments.migrations.0005_shared_deals").carry_over(apps, None)
    now = DealSet.objects.in_bulk()
    lone = [now[each.pk] for each in (running.deal_set, ended.deal_set, unplayed)]
    assert [(each.shared, each.is_open) for each in lone] == [(0, 0), (0, 1), (0, 0)]
    assert [(now[each.pk].shared, now[each.pk].is_open) for each in rounds] == [
        (1, 0),
        (1, 0),
        (1, 1),
    ]
