"""Moves made on the table as a socket last saw it. They skip the lock only on PostgreSQL."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches import actions, presence, store
from games.matches.live import encode
from games.matches.settlement import results
from games.rules.refusal import Refusal
from tests.tables import next_message, table


def seated(four, **terms):
    match = table(*four, **terms)
    for user in four:
        live = presence.connect(match.pk, user.pk, f"web-a:{user.pk}", "")
    return match, live


def move_on(seen):
    return actions.act(seen.id, seen.sitters[seen.turn].user_id, next_message(seen), seen).live


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_a_whole_match_is_stored_as_it_was_shown(four, game):
    match, live = seated(four, game=game, rated=True)
    while not live.ended:
        seen, text = live, encode(live)
        live = move_on(seen)
        assert encode(seen) == text
        assert live == store.load(match.pk)
    results.pay(match.pk)
    assert list(match.moves.values_list("number", flat=True)) == list(range(live.moves))
    assert match.results.count() == 1


def test_the_same_move_twice_is_made_once(four):
    match, seen = seated(four)
    move_on(seen)
    with pytest.raises(Refusal, match="stale"):
        move_on(seen)
    assert match.moves.count() == 1


def test_what_changed_meanwhile_is_kept(four):
    match, seen = seated(four)
    leaver = (seen.turn + 1) % 4
    actions.act(match.pk, four[leaver].pk, {"type": "leave"})
    move_on(seen)
    assert store.load(match.pk).sitters[leaver].covered
    assert match.moves.count() == 1


def test_a_table_that_is_behind_refuses_nothing(four):
    match, behind = seated(four)
    live = move_on(behind)
    actions.act(match.pk, live.sitters[live.turn].user_id, next_message(live), behind)
    assert match.moves.count() == 2


def test_on_postgresql_a_move_is_one_statement(four):
    _, seen = seated(four)
    with CaptureQueriesContext(connection) as queries:
        move_on(seen)
    first_words = [query["sql"].split()[0] for query in queries if query["sql"]]
    assert ("SELECT" in first_words) == (connection.vendor == "sqlite")
