import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from games import bots
from games.matches import actions, control, deals, store
from games.matches.models import Match
from games.matches.scene import scene_for
from games.replays import hints
from games.replays.advice import seed_for
from games.replays.boards import BOARDS
from games.rules import GAMES
from tests.tables import account, next_message, table, until_a_person_is_on_turn

pytestmark = [pytest.mark.usefixtures("english"), pytest.mark.any_database]


def ask(client, match):
    return client.post(reverse("replays:hint", args=[match.code]), headers={"HX-Request": "true"})


def slot(match, seat):
    context = {"scene": scene_for(store.load(match.pk), seat), "match": match}
    return render_to_string("replays/_hint.html", context)


@pytest.mark.parametrize("game", GAMES)
def test_the_hint_is_ustas_move_from_the_seats_view_and_changes_nothing(client, start, game):
    bots.bots_of(game).warm_up()
    match = start(game=game)
    for _turn in range(3):
        live = until_a_person_is_on_turn(match)
        move = bots.choose("usta", live.rules.view(live.state, 0), seed_for(match.code, live.moves))
        note = ask(client, match).text
        assert escape(BOARDS[game].to_do(move)) in note
        assert f'data-for-version="{live.version}"' in note
        assert store.load(match.pk) == live
        actions.act(match.pk, live.sitters[0].user_id, next_message(live))


@pytest.mark.parametrize("terms", [{"rated": True}, {"kind": Match.Kind.TOURNAMENT}])
def test_no_hint_where_something_is_at_stake(client, start, terms):
    response = ask(client, start(**terms))
    assert response.status_code == 403
    assert "no hints in tournaments" in response.text


def test_no_hint_on_deals_that_others_play_too(client, ayse):
    client.force_login(ayse)
    response = ask(client, table(ayse, deal_set=deals.create(shared=True)))
    assert response.status_code == 403 and "no hints in tournaments" in response.text


@pytest.mark.parametrize(
    ("terms", "seat", "offered"),
    [
        ({}, 0, True),
        ({}, None, False),
        ({"rated": True}, 0, False),
        ({"kind": Match.Kind.TOURNAMENT}, 0, False),
    ],
)
def test_the_button_is_offered_only_where_it_works(start, terms, seat, offered):
    assert ("hint-button" in slot(start(**terms), seat)) == offered


def test_no_hint_for_a_spectator_or_out_of_turn(client, start):
    match = start()
    live = until_a_person_is_on_turn(match)
    actions.act(match.pk, live.sitters[0].user_id, {"type": "pass", "version": live.version})
    assert "when it is your turn" in ask(client, match).text
    staff = Client()
    staff.force_login(account("Hakem", is_staff=True))
    assert [ask(other, match).status_code for other in (Client(), staff)] == [403, 403]
    control.abandon(match.pk)
    assert ask(client, match).status_code == 409


def test_a_cold_coach_answers_at_once_and_asking_is_limited(client, start, monkeypatch):
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: False)
    match = start()
    until_a_person_is_on_turn(match)
    assert "still getting ready" in ask(client, match).text
    # Twice the limit, because the count starts again on the minute.
    statuses = {ask(client, match).status_code for _time in range(2 * hints.HINTS.count + 1)}
    assert statuses == {409, 429}


def test_a_failing_bot_is_logged_and_explained(client, start, monkeypatch, caplog):
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: True)
    monkeypatch.setattr("games.bots.batak.advise", lambda view, seed: 1 / 0)
    match = start()
    until_a_person_is_on_turn(match)
    assert "no advice" in ask(client, match).text
    assert "ZeroDivisionError" in caplog.text
