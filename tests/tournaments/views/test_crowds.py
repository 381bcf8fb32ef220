"""What a large field changes: tables start in turn, and its pages are made once."""

import re
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from kagitoyna.core import push
from tests.tournaments import events
from tests.visitors import logged_in
from tournaments import store
from tournaments.rehearsal import autoplay
from tournaments.reporting import report
from tournaments.running import organising, tables

pytestmark = pytest.mark.django_db


def test_tables_start_and_call_their_players_in_turn(monkeypatch):
    calls = []
    monkeypatch.setattr(push, "send_to_page", lambda user_id, url, after: calls.append(after))
    monkeypatch.setattr(tables, "BATCH", 2)
    tournament = events.created()
    autoplay.enter_all(tournament, events.people(12))
    events.settle(tournament)
    events.settle(tournament, tournament.due_at)
    assert store.tables_in_play(tournament).count() == 2
    assert calls == [0] * 4 + [round(tables.SECONDS_A_TABLE, 2)] * 4
    events.settle(tournament, tournament.due_at)
    assert store.tables_in_play(tournament).count() == 3 and tournament.phase == "playing"


def test_the_standings_are_rendered_once_and_mark_each_readers_row():
    tournament = events.started(8)
    for number, user in enumerate(events.users(tournament)):
        page = logged_in(user).get(tournament.get_absolute_url())
        rendered = "tournaments/_standings.html" in [each.name for each in page.templates]
        (own,) = re.findall(r'<tr aria-current="true".*?</tr>', page.text, re.DOTALL)
        assert f">{user.name}<" in own and rendered == (number == 0)


def test_a_large_fields_standings_lag_a_little_but_never_over_a_phase(monkeypatch):
    monkeypatch.setattr(report, "LARGE_FROM", 8)
    tournament = events.started(8)
    first = report.edition(tournament, "1.0")
    assert report.edition(tournament, "2.0") is first
    later = time.time() + report.LARGE_LAG_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert report.edition(tournament, "2.0").version == "2.0"
    tournament.phase = "break"
    assert report.edition(tournament, "3.0").version == "3.0"


def test_a_players_table_page_takes_few_queries():
    tournament = events.started(4)
    user = events.users(tournament)[0]
    client, address = logged_in(user), events.table_of(tournament, user).match.get_absolute_url()
    client.get(address)
    with CaptureQueriesContext(connection) as queries:
        page = client.get(address).text
    assert 'id="call-organiser"' in page and 'id="chat-log"' in page
    assert len(queries) <= 8


def test_the_bar_shows_the_latest_announcement():
    tournament = events.started(4)
    user = events.users(tournament)[0]
    for text in ("Çaylar bizden", "Simitler de"):
        organising.announce(tournament.pk, events.organiser(), text)
    page = logged_in(user).get(events.table_of(tournament, user).match.get_absolute_url()).text
    assert "Simitler de" in page and "Çaylar bizden" not in page
