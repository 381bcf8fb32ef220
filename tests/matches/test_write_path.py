from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games import bots
from games.matches import actions, records, store, turns
from games.matches.models import LoggedMove, Match
from games.rules.moves import Play
from games.rules.record import final_state, parse_record
from games.rules.refusal import Refusal
from kagitoyna.core.append_only import AppendOnlyError
from tests.tables import account, next_message, play_out, table, until_a_person_is_on_turn


def on_turn(live):
    return live.sitters[live.turn].user_id


def refusal_of(match, user_id, message):
    before = Match.objects.values("live").get(pk=match.pk), LoggedMove.objects.count()
    with pytest.raises(Refusal) as refused:
        actions.act(match.pk, user_id, message)
    assert (Match.objects.values("live").get(pk=match.pk), LoggedMove.objects.count()) == before
    return refused.value.code


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_the_log_replays_to_the_stored_state(db, game):
    match = play_out(table(account("Işık"), game=game, hands=3))
    record = records.record_of(match)
    assert final_state(parse_record(record)) == store.load(match.pk).state
    assert record["result"]["places"] == [seat.place for seat in match.seats.all()]
    makers = {(move["seat"], move["by"]) for deal in record["deals"] for move in deal["moves"]}
    assert makers == {(0, "player"), (1, "bot"), (2, "bot"), (3, "bot")}


def test_a_resent_message_is_applied_once(four):
    match = table(*four)
    live = store.load(match.pk)
    actions.act(match.pk, on_turn(live), next_message(live))
    assert refusal_of(match, on_turn(live), next_message(live)) == "stale"
    assert match.moves.count() == 1


def test_two_tabs_racing_make_one_move(transactional_db):
    match = table(*map(account, "abcd"))
    live = store.load(match.pk)

    def send(_tab):
        try:
            return actions.act(match.pk, on_turn(live), next_message(live)).live.moves
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as tabs:
        assert sorted(map(str, tabs.map(send, range(4)))) == ["1", "stale", "stale", "stale"]


def test_only_the_owner_of_the_seat_on_turn_may_move(four):
    match = table(*four)
    live = store.load(match.pk)
    message, other = next_message(live), four[(live.turn + 1) % 4].pk
    assert refusal_of(match, other, message) == "not_your_seat"
    assert refusal_of(match, other, {"type": "pass", "version": live.version}) == "not_your_turn"
    assert refusal_of(match, account("Yabancı").pk, message) == "not_seated"
    assert refusal_of(match, None, message) == "not_seated"


@pytest.mark.parametrize("game", ["batak", "yanik"])
@pytest.mark.parametrize(
    "message",
    [
        {},
        {"type": ["pass"], "version": 1},
        {"type": "pass"},
        {"type": "pass", "version": "1"},
        {"type": "pass", "version": True},
        {"type": "dance\ud800", "version": 1},
        {"type": "bid", "tricks": 7.5, "version": 1},
        {"type": "discard", "card": "\x00", "version": 1},
        {"type": "place", "card": "ZZ", "area": "series", "version": 1},
        {"type": "auto", "area": "series", "groups": [["2H", None]], "version": 1},
    ],
)
def test_a_malformed_message_changes_nothing(four, game, message):
    match = table(*four, game=game)
    assert refusal_of(match, on_turn(store.load(match.pk)), message) == "malformed"


def test_an_ended_match_takes_no_move(four):
    match = play_out(table(*four))
    assert refusal_of(match, four[0].pk, {"type": "pass", "version": 1}) == "match_over"


def test_the_log_cannot_be_edited(four):
    match = play_out(table(*four))
    for tamper in (match.moves.first().save, match.moves.all().delete):
        with pytest.raises(AppendOnlyError):
            tamper()
    with pytest.raises(AppendOnlyError):
        match.moves.update(seat=0)


def test_a_repeated_wake_up_changes_nothing(db):
    match = table(account("Işık"))
    waiting = until_a_person_is_on_turn(match)
    assert turns.advance(match.pk) == waiting == store.load(match.pk)


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda _level, view, _: Play(view.seat, "JK")])
def test_a_faulty_bot_is_logged_and_the_match_goes_on(db, monkeypatch, caplog, fault):
    monkeypatch.setattr(bots.bots_of("batak"), "choose", fault)
    assert until_a_person_is_on_turn(table()).status == "finished"
    assert caplog.records[0].levelname == "ERROR"
