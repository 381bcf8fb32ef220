"""What the other games do not have: a secret move, a seat that plays another's cards, an option."""

import pytest

from games.matches import actions, store, turns
from games.matches.clock import timing
from games.matches.records import record_of
from games.matches.scene import scene_for
from games.matches.table import regions
from games.replays.story import Story
from games.rules.record import RecordError, parse_record
from games.rules.refusal import Refusal
from tests.leaks import cards_in
from tests.tables import account, next_message, play_out, table
from tests.visitors import logged_in


@pytest.fixture
def people(db):
    return [account(name) for name in ("Güney", "Doğu", "Batı")]


def move_on(match, people):
    live = store.load(match.pk)
    message = next_message(live)
    return message, actions.act(match.pk, people[live.turn].pk, message).live


def until_the_open_hand_is_next(match, people):
    live = store.load(match.pk)
    while live.turn == live.rules.mover(live.state):
        _message, live = move_on(match, people)
    return live, live.turn, live.rules.mover(live.state)


def test_a_buried_card_reaches_nobody(people):
    match, buried = table(*people, game="kisa-el"), set()
    for _seat in people:
        message, live = move_on(match, people)
        buried.add(message["card"])
        assert (live.recent[-1].type, live.recent[-1].card) == ("bury", None)
    while not live.ended:
        for seat in (0, 1, 2, None):
            scene = scene_for(live, seat)
            assert not buried & cards_in(repr(scene) + "".join(regions(scene).values()))
        message, live = move_on(match, people)
        assert live.recent[-1].card == message["card"]


def test_the_open_hand_is_played_by_its_neighbour_and_written_as_its_own(people):
    match = table(*people, game="kisa-el")
    live, decider, owner = until_the_open_hand_is_next(match, people)
    message = next_message(live)
    del message["seat"]
    with pytest.raises(Refusal, match="not_your_turn"):
        actions.act(match.pk, people[owner].pk, message)
    actions.act(match.pk, people[decider].pk, message)
    logged = match.moves.last()
    assert (logged.seat, logged.move["seat"]) == (decider, owner)

    story = Story(play_out(match))
    assert [len(list(story.own_moments(seat))) for seat in (owner, decider)] == [1, 7]
    assert {story.decision_at(each).view.seat for each in story.own_moments(decider)} == {decider}


def test_a_timeout_on_the_open_hand_is_the_deciders(people, later):
    match = table(*people, game="kisa-el", rated=True)
    _live, decider, owner = until_the_open_hand_is_next(match, people)
    later(match.turn_seconds + timing.PAGE_LOAD_SECONDS + 1)
    sitters = turns.advance(match.pk).sitters
    assert (sitters[decider].timeouts, sitters[owner].timeouts) == (1, 0)
    assert match.moves.get(by="timeout").move["seat"] == owner


def test_its_own_option_goes_from_the_form_to_the_record(people):
    client = logged_in(people[0])
    page = client.post("/play/kisa-el/", {"hands": 1, "dear_last": "on"}, follow=True)
    assert "Son el iki sayılır" in page.text
    record = record_of(play_out(people[0].seats.get().match))
    assert record["options"] == {"hands": 1, "dear_last": True}
    assert sum(record["result"]["totals"]) == 4
    assert parse_record(record).options.dear_last


@pytest.mark.parametrize(
    "wrong", [{"first_dealer": 3}, {"points": [0] * 4}, {"options": {"dear_last": 2}}], ids=str
)
def test_a_record_is_held_to_this_games_shape(wrong):
    bare = {"format": 1, "game": "kisa-el", "first_dealer": 2, "deals": []}
    assert parse_record(bare).points == (1500,) * 3
    with pytest.raises(RecordError, match=next(iter(wrong))):
        parse_record(bare | wrong)
