import time

import pytest

from games.matches import actions, control, presence, store, tasks, turns
from games.matches.clock import timing, uptime, watch
from games.matches.models import Match, Outage, Pulse
from games.rules.refusal import Refusal
from kagitoyna.core import precedence
from kagitoyna.core.errors import TooMany
from kagitoyna.core.precedence import Rank
from tests.tables import account, next_message, table, until_a_person_is_on_turn

TURN = 30
PAST_FIRST_TURN = timing.PAGE_LOAD_SECONDS + TURN + 1


@pytest.fixture
def alone(db):
    """One person at an open page, on turn against bots."""
    user = account("Işık")
    match = table(user, hands=2)
    presence.connect(match.pk, user.pk, "web-a:1", "127.0.0.1")
    until_a_person_is_on_turn(match)
    return match, user


def beat_through(later, seconds, *names):
    for _ in range(seconds):
        later(1)
        for name in names:
            uptime.beat(name)


def events(match):
    return [event.kind for event in match.events.all()]


def makers(match):
    return list(match.moves.filter(seat=0).values_list("by", flat=True))


def test_the_first_turn_has_time_to_load_the_page(four, later):
    match = table(*four, rated=True)
    later(TURN + 1)
    assert turns.advance(match.pk).moves == 0
    later(timing.PAGE_LOAD_SECONDS)
    assert turns.advance(match.pk).moves == 1
    assert match.moves.get().by == "timeout"


def test_a_timed_out_yanik_turn_is_played_to_its_discard(four, later):
    match = table(*four, game="yanik", rated=True)
    first = store.load(match.pk).turn
    for _ in range(2):
        later(PAST_FIRST_TURN)
        turns.advance(match.pk)
        live = until_a_person_is_on_turn(match)
    assert live.turn == (first + 2) % 4
    assert {move.by for move in match.moves.all()} == {"timeout"}


def test_after_two_timeouts_the_bot_keeps_the_seat_until_it_is_taken_back(alone, later):
    match, user = alone
    uptime.beat("web-a")
    for _ in range(2):
        until_a_person_is_on_turn(match)
        later(PAST_FIRST_TURN)
        Pulse.objects.update(at=time.time())
        live = turns.advance(match.pk)
    assert live.sitters[0].covered
    assert makers(match)[:2] == ["timeout", "timeout"]
    actions.act(match.pk, user.pk, {"type": "resume"})
    live = until_a_person_is_on_turn(match)
    assert (live.turn, live.sitters[0].timeouts) == (0, 0)
    assert events(match) == ["connected", "timed_out", "timed_out", "covered", "returned"]


def test_a_move_of_ones_own_ends_a_run_of_timeouts(alone, later):
    match, user = alone
    later(PAST_FIRST_TURN)
    presence.connect(match.pk, user.pk, "web-a:2", "127.0.0.1")
    turns.advance(match.pk)
    live = until_a_person_is_on_turn(match)
    assert live.sitters[0].timeouts == 1
    assert actions.act(match.pk, user.pk, next_message(live)).live.sitters[0].timeouts == 0


def test_leaving_and_returning_wins_no_time(alone, later):
    match, user = alone
    deadline = store.load(match.pk).deadline
    later(10)
    for action in ("leave", "resume"):
        actions.act(match.pk, user.pk, {"type": action})
    assert store.load(match.pk).deadline == deadline


def test_a_table_without_points_that_everybody_left_pauses_then_expires(alone, later):
    match, _ = alone
    presence.disconnect(match.pk, "web-a:1")
    later(PAST_FIRST_TURN)
    assert turns.advance(match.pk).status == "paused"
    assert makers(match) == []
    later(timing.EXPIRY_SECONDS)
    assert turns.advance(match.pk).status == "abandoned"
    assert match.results.get().void
    assert match.deal_set.is_open


def test_coming_back_resumes_a_paused_table_with_a_whole_turn(alone, later):
    match, user = alone
    presence.disconnect(match.pk, "web-a:1")
    later(PAST_FIRST_TURN)
    turns.advance(match.pk)
    live = presence.connect(match.pk, user.pk, "web-a:2", "127.0.0.1")
    assert live.status == "running"
    assert live.deadline == pytest.approx(live.attended_at + TURN)


def test_a_page_that_polls_for_want_of_a_socket_resumes_its_table_and_keeps_it_going(alone, later):
    match, user = alone
    presence.disconnect(match.pk, "web-a:1")
    later(PAST_FIRST_TURN)
    assert presence.look_in(turns.advance(match.pk), None).status == "paused"
    assert presence.look_in(store.load(match.pk), user.pk).status == "running"
    later(PAST_FIRST_TURN)
    presence.look_in(store.load(match.pk), user.pk)
    assert not timing.everybody_left(store.load(match.pk), time.time())


def test_leaving_and_returning_does_not_put_off_the_bots_move(alone, later, settings):
    match, user = alone
    settings.PACE, moves = 1, store.load(match.pk).moves
    for _round in range(3):
        for kind in ("resume", "leave"):
            actions.act(match.pk, user.pk, {"type": kind})
        later(0.5)
        turns.advance(match.pk)
    assert store.load(match.pk).moves > moves


def test_leaving_over_and_over_is_refused(alone, monkeypatch):
    match, user = alone
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    for _round in range(presence.LEAVINGS.count):
        for kind in ("leave", "resume"):
            actions.act(match.pk, user.pk, {"type": kind})
    with pytest.raises(TooMany):
        actions.act(match.pk, user.pk, {"type": "leave"})


def test_a_table_with_points_plays_on_without_anybody(db, later):
    match = table(account("Işık"), rated=True)
    for _ in range(3):
        until_a_person_is_on_turn(match)
        later(PAST_FIRST_TURN)
        turns.advance(match.pk)
    assert until_a_person_is_on_turn(match).status == "finished"


def test_quick_play_has_no_clock(db, later):
    match = table(account("Işık"), kind=Match.Kind.QUICK, turn_seconds=None)
    moves = until_a_person_is_on_turn(match).moves
    later(timing.EXPIRY_SECONDS - 60)
    assert turns.advance(match.pk).moves == moves


@pytest.mark.parametrize("silent", ["web-a", uptime.SWEEP])
def test_an_outage_costs_no_turn(alone, later, silent):
    match, _ = alone
    beat_through(later, 1, "web-a", uptime.SWEEP)
    beat_through(later, PAST_FIRST_TURN, *{"web-a", uptime.SWEEP} - {silent})
    if silent == "web-a":
        uptime.bury_silent_processes()
        turns.advance(match.pk)
        uptime.beat("web-b")
    tasks.sweep()
    live = turns.advance(match.pk)
    assert makers(match) == []
    assert events(match)[-1] == "outage"
    assert live.deadline == pytest.approx(live.clock_from + TURN)


def test_a_stopped_clock_keeps_the_time_that_was_left(four, later):
    match = table(*four, rated=True)
    deadline = store.load(match.pk).deadline
    control.stop_clock(match.pk)
    later(1000)
    assert turns.advance(match.pk).moves == 0
    control.start_clock(match.pk)
    assert store.load(match.pk).deadline == pytest.approx(deadline + 1000, abs=30)


def test_a_seat_given_to_bots_cannot_be_taken_back(alone):
    match, user = alone
    control.hand_to_bots(match.pk, [0])
    with pytest.raises(Refusal, match="unseated"):
        actions.act(match.pk, user.pk, {"type": "resume"})
    assert until_a_person_is_on_turn(match).status == "finished"


def test_the_next_hand_waits_for_the_yazboz_to_be_read(alone, settings):
    match, user = alone
    settings.PACE = 100
    while (live := store.load(match.pk)).turn is not None:
        if live.turn == 0:
            actions.act(match.pk, user.pk, next_message(live))
        else:
            with store.changing(match.pk) as hurried:
                hurried.next_at = 0
            turns.advance(match.pk)
    assert turns.advance(match.pk).deals == 1
    actions.act(match.pk, user.pk, {"type": "ready"})
    assert turns.advance(match.pk).deals == 2


def test_the_sweep_wakes_what_is_due_and_nothing_else(four, later, monkeypatch):
    woken = []
    monkeypatch.setattr(tasks, "wake", lambda task, match_id: woken.append(match_id))
    later(-10)
    due, _waiting = table(), table(*four)
    later(10)
    tasks.sweep()
    assert woken == [due.pk]


@pytest.mark.parametrize("rank", [Rank.MOVE, Rank.SEAT])
def test_the_clock_does_not_run_while_the_site_keeps_players_waiting(alone, later, rank):
    match, _ = alone
    timekeeper = watch.Timekeeper()
    with precedence.waiting(rank):
        for _ in range(watch.LATE_SECONDS + 3):
            later(1)
            timekeeper.beat()
    for _ in range(PAST_FIRST_TURN):
        later(1)
        timekeeper.beat()
    assert turns.advance(match.pk).deadline > time.time() + TURN - 1
    assert "timeout" not in makers(match)
    assert Outage.objects.count() == 1


def test_slow_pages_give_nobody_more_time(alone, later):
    match, user = alone
    presence.connect(match.pk, user.pk, f"{watch.PROCESS}:1", "127.0.0.1")
    timekeeper = watch.Timekeeper()
    with precedence.waiting(Rank.PAGE):
        for _ in range(PAST_FIRST_TURN):
            later(1)
            timekeeper.beat()
    turns.advance(match.pk)
    assert "timed_out" in events(match)


def test_a_move_sent_in_time_is_waited_for(alone, later):
    match, user = alone
    timekeeper, live = watch.Timekeeper(), store.load(match.pk)
    while time.time() < live.deadline - 0.5:
        later(0.25)
        timekeeper.beat()
    with precedence.person_waiting():
        later(1.5)
        timekeeper.beat()
        turns.advance(match.pk)
        actions.act(match.pk, user.pk, next_message(live))
    assert makers(match) == ["player"]
