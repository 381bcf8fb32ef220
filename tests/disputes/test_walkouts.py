import time
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.models import Sanction
from games.disputes import walkouts
from games.disputes.models import Act, WalkOut
from games.matches import actions, control, presence, store, turns
from games.matches.models import Event, Outage
from kagitoyna.core.errors import Forbidden
from tests.disputes import court
from tests.tables import table, until_a_person_is_on_turn


def say(match, user, kind):
    actions.act(match.pk, user.pk, {"type": kind})


def walk_out(four, then=lambda match: None, **terms):
    """Seat 0 leaves at once. No signal is sent, so only the sweep can find it."""
    match = table(*four, **{"rated": True} | terms)
    say(match, four[0], "leave")
    then(match)
    court.play(match)
    walkouts.sweep()
    return match


def minutes():
    return list(WalkOut.objects.order_by("pk").values_list("minutes", flat=True))


def test_the_time_out_grows_and_each_match_counts_once(four):
    walk_out(four)
    sanctions.check_may_play(four[0], rated=True)
    walk_out(four)
    walkouts.count(walk_out(four).pk)
    assert minutes() == [0, 15, 60]
    assert [user.notices.count() for user in four] == [3, 0, 0, 0]
    sanctions.check_may_play(four[0])
    with pytest.raises(Forbidden, match="left matches early"):
        sanctions.check_may_play(four[0], rated=True)

    WalkOut.objects.update(at=timezone.now() - timedelta(days=31))
    walk_out(four)
    assert minutes()[-1] == 0


def outage(match):
    Outage.objects.create(began=time.time() - 9, ended=time.time())


def given_time(match):
    with store.changing(match.pk) as live:
        store.log_event(live, Event.Kind.OUTAGE, 0)


def handed_to_bots(match):
    control.hand_to_bots(match.pk, [0])


def suspended(match):
    until = timezone.now() + timedelta(hours=1)
    sanctions.impose(match.seats.first().user_id, Sanction.Kind.SUSPEND, until, "", "key")


def soon_back(match):
    court.play(match, moves=8)
    say(match, match.seats.first().user, "resume")


@pytest.mark.parametrize("excuse", [outage, given_time, handed_to_bots, suspended, soon_back])
def test_what_is_no_walk_out(four, excuse):
    walk_out(four, excuse)
    assert minutes() == []


def test_a_match_without_points_may_be_left(four):
    walk_out(four, rated=False)
    assert minutes() == []


def test_neither_an_earlier_outage_nor_a_last_minute_return_excuses(four):
    match = table(*four, rated=True)
    outage(match)
    court.play(match, moves=12)
    with store.changing(match.pk) as live:
        presence.cover(live, 0, Event.Kind.COVERED)
    court.play(match, moves=28)
    say(match, four[0], "resume")
    court.play(match)
    walkouts.sweep()
    assert minutes() == [0]


def test_turns_that_time_out_count_though_the_seat_is_always_taken_back(four):
    match = table(four[0], rated=True)
    while not until_a_person_is_on_turn(match).ended:
        with store.changing(match.pk) as live:
            live.deadline = live.clock_from = time.time()
        turns.advance(match.pk)
        if not store.load(match.pk).ended:
            say(match, four[0], "resume")
    walkouts.sweep()
    assert minutes() == [0]


def test_a_moderator_forgives_a_walk_out(client, four, hakem):
    walk_out(four)
    walk_out(four)
    client.force_login(hakem)
    chosen = {"action": "forgive", "_selected_action": WalkOut.objects.get(minutes=15).pk}
    client.post(reverse("admin:disputes_walkout_changelist"), chosen)
    sanctions.check_may_play(four[0], rated=True)
    assert Act.objects.get().kind == "forgave"
    walk_out(four)
    assert minutes() == [0, 15, 15]
