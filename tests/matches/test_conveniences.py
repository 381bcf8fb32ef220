"""Gerisi benim, a forced card, the speed, and what the host of a private table can do."""

import pytest

from games.matches import actions, presence, store, turns
from games.matches.models import Match
from games.rules.refusal import Refusal
from tests.tables import account, next_message, table, until_a_person_is_on_turn
from tools.driver.positions import set_up

pytestmark = pytest.mark.django_db


def send(match, user, kind, **more):
    message = {"type": kind, "version": store.load(match.pk).version, **more}
    return actions.act(match.pk, user.pk, message).live


def refusal(match, user, kind, **more):
    before = store.load(match.pk)
    with pytest.raises(Refusal) as refused:
        send(match, user, kind, **more)
    assert store.load(match.pk) == before
    return refused.value.code


def at_position(users, **position):
    match = table(*users, rated=len(users) > 1)
    set_up(match, **position)
    return match


def test_a_claim_is_played_out_for_every_seat_with_a_maker_of_its_own(four):
    match = at_position(four, cards="AS KS QS")
    version = store.load(match.pk).version
    send(match, four[0], "claim")
    assert refusal(match, four[0], "claim", version=version) in ("stale", "claimed")
    assert refusal(match, four[0], "play", card="AS") == "claimed"

    live = until_a_person_is_on_turn(match)
    assert list(match.moves.values_list("by", flat=True)) == ["claim"] * 12
    assert live.rules.view(live.state, 0).won[0] == 3


def test_a_claim_that_the_view_does_not_prove_is_refused(four):
    assert refusal(at_position(four, cards="AS KS 2H"), four[0], "claim") == "not_proved"


def test_a_forced_card_is_no_sign_of_being_there(four):
    match = at_position(four, cards="QH 2S 3C", trick="5H")
    with store.changing(match.pk) as live:
        live.sitters[0].timeouts = 1
    live = send(match, four[0], "play", card="QH", forced=True)
    assert (match.moves.get().by, live.sitters[0].timeouts) == ("forced", 1)


def test_a_choice_cannot_pass_for_forced(four):
    match = at_position(four, cards="QH KH 3C", trick="5H")
    assert refusal(match, four[0], "play", card="QH", forced=True) == "not_forced"


def test_the_speed_is_set_only_against_the_computer(four):
    alone = table(user := account("Hızlı"), kind=Match.Kind.QUICK)
    assert send(alone, user, "speed", speed="fast").speed < 1
    assert refusal(alone, user, "speed", speed=["fast"]) == "malformed"
    assert refusal(table(*four), four[0], "speed", speed="fast") == "not_alone"


@pytest.fixture
def friends(four):
    match = table(*four, private=True, host_id=four[0].pk)
    for user in four[:2]:
        presence.connect(match.pk, user.pk, f"web:{user.pk}", "127.0.0.1")
    return match


def test_nothing_moves_or_times_out_while_the_host_has_paused(friends, four, later):
    assert refusal(friends, four[1], "pause") == "not_host"
    send(friends, four[0], "pause")
    live = send(friends, four[0], "pause")
    presence.connect(friends.pk, four[2].pk, "web:late", "127.0.0.1")
    later(600)
    assert turns.advance(friends.pk).moves == 0
    move = next_message(live)
    del move["version"]
    assert refusal(friends, four[live.turn], move.pop("type"), **move) == "held"

    send(friends, four[0], "unpause")
    assert turns.advance(friends.pk).moves == 0
    assert store.load(friends.pk).status == "running"


def test_the_host_seats_bots_for_the_absent_who_can_come_back(friends, four):
    live = send(friends, four[0], "seat_bots")
    assert [each.played_by_bot for each in live.sitters] == [False, False, True, True]
    assert refusal(friends, four[0], "seat_bots") == "nobody_absent"
    assert not send(friends, four[2], "resume").sitters[2].played_by_bot


@pytest.mark.parametrize("terms", [{"private": True, "rated": True}, {"private": False}])
@pytest.mark.parametrize("kind", ["pause", "seat_bots"])
def test_no_other_table_has_a_host(four, terms, kind):
    assert refusal(table(*four, host_id=four[0].pk, **terms), four[0], kind) == "not_host"
