from datetime import timedelta

from django.utils import timezone

from games.disputes import networks, signs, tasks, timeline
from games.disputes.models import NetworkTrace
from games.matches import actions, presence, store
from games.matches.models import Outage
from games.rooms import chat
from tests.disputes import court
from tests.tables import table


def test_signs_count_shared_matches_points_and_networks(ended, four):
    elsewhere = table(four[0], four[1])
    table(four[0])
    networks.remember(ended.pk, four[0].pk, "2001:db8:0:1::1")
    networks.remember(ended.pk, four[3].pk, "2001:db8:0:1::beef")
    networks.remember(ended.pk, four[2].pk, "2001:db8:0:2::1")
    networks.remember(elsewhere.pk, four[0].pk, "192.0.2.7")
    networks.remember(ended.pk, four[1].pk, "::ffff:192.0.2.7")

    pairs = {(pair.first.index, pair.second.index): pair for pair in signs.pairs_of(ended)}
    friends, feeders = pairs[0, 1], pairs[0, 3]
    assert (friends.together, friends.first_matches, friends.second_matches) == (2, 3, 2)
    assert (feeders.first_points, feeders.second_points, feeders.flow) == (1, -1, 1)
    assert [key for key, pair in pairs.items() if pair.flow] == [(0, 3)]
    assert [key for key, pair in pairs.items() if pair.same_network_here] == [(0, 3)]
    assert [key for key, pair in pairs.items() if pair.same_network_lately] == [(0, 1), (0, 3)]


def test_a_network_is_kept_as_a_keyed_hash_for_30_days(
    four, settings, django_capture_on_commit_callbacks
):
    match = table(*four)
    with django_capture_on_commit_callbacks(execute=True):
        for user, address in zip(four, ("192.0.2.7", "192.0.2.8", "", "unix"), strict=True):
            presence.connect(match.pk, user.pk, "web:1", address)
    old, recent = NetworkTrace.objects.order_by("pk")
    assert "192.0" not in str(list(NetworkTrace.objects.values()))
    assert old.digest == networks.digest_of("192.0.2.7")
    settings.SECRET_KEY = "another key"
    assert old.digest != networks.digest_of("192.0.2.7")

    for trace, days in ((old, 30.1), (recent, 29.9)):
        trace.at = timezone.now() - timedelta(days=days)
        trace.save()
    tasks.sweep()
    assert NetworkTrace.objects.get() == recent


def test_the_timeline_tells_what_happened_in_order(four):
    match = court.known_table(four)
    with store.changing(match.pk) as live:
        live.moved_at -= 42
    slow = four[live.turn]
    court.play(match, moves=1)
    presence.connect(match.pk, slow.pk, "web:1", "")
    chat.say(match, slow, "Geldim")
    presence.disconnect(match.pk, "web:1")
    actions.act(match.pk, slow.pk, {"type": "leave"})
    now = timezone.now().timestamp()
    Outage.objects.create(began=now, ended=now + 7.5)
    court.play(match, moves=6)

    timings = timeline.timings_of(match)
    entries = timeline.entries_of(match, timings)
    assert entries[0].text.startswith("Thought for") and entries[0].after.seconds >= 42
    assert [entry.text for entry in entries[1:]] == [
        "Connected",
        "Geldim",
        "Disconnected",
        "Left the table",
        "A part of the site was down for 7 s",
    ]
    conduct = timeline.conduct_of(match, timings)[live.turn]
    assert (conduct.own_moves, conduct.disconnections, conduct.takeovers) == (1, 1, 1)
    assert conduct.bot_moves > 0
