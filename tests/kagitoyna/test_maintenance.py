import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match
from games.rooms import matchmaking, seating
from games.rooms.models import RoomSeat
from kagitoyna.core import push
from kagitoyna.core.errors import Refused
from kagitoyna.maintenance import notice
from kagitoyna.maintenance.models import Maintenance
from tests.disputes.court import moderator
from tests.tables import account, play_out, table
from tests.tournaments import events
from tests.visitors import logged_in
from tournaments.rehearsal import autoplay
from tournaments.running import organising, progress

pytestmark = pytest.mark.django_db
FORM = "admin:maintenance_maintenance_changelist"


@pytest.fixture
def pushes(monkeypatch):
    sent = []
    monkeypatch.setattr(push, "send", lambda group, message: sent.append((group, message)))
    return sent


def test_every_kind_of_page_shows_the_words_once_and_as_text():
    user = account("İrem", is_staff=True)
    client, match, cup = logged_in(user), table(user), events.created()
    notice.begin("<b>Çay</b> molası", "Tea break")
    notice.spread()
    projector = reverse("tournaments:projector", args=[cup.code])
    for url in ("/", "/play/batak/", match.get_absolute_url(), projector, "/admin/", "/nowhere/"):
        page = client.get(url).text
        assert page.count('id="maintenance"') == 1, url
        assert re.search(r'lang="tr">.*?Bakım var.*?&lt;b&gt;Çay.*?lang="en">.*?Tea break', page)


def test_pages_ask_the_database_only_when_the_cache_has_lost_it(django_assert_num_queries):
    notice.begin("Mola")
    cache.clear()
    for queries in (1, 0):
        notice._Copy.until = 0
        with django_assert_num_queries(queries):
            assert notice.shown().text == "Mola"
    cache.clear()
    with django_assert_num_queries(0):
        assert notice.shown().text == "Mola"


def test_without_cache_and_database_the_last_copy_is_shown(monkeypatch):
    def fail():
        raise OperationalError

    notice.begin("Mola")
    notice.spread()
    cache.clear()
    monkeypatch.setattr(Maintenance.objects, "first", fail)
    assert notice.shown().text == "Mola"


def test_open_pages_hear_of_each_change_once(pushes):
    for arguments in (["status"], ["on"], ["on"], ["on", "Mola"], ["off"], ["off"]):
        call_command("maintenance", *arguments)
        notice.spread()
    assert {group for group, _ in pushes} == {push.EVERYONE}
    bare, worded, gone = (message["frame"] for _, message in pushes)
    assert "Bakım var" in bare and "Mola" in worded and gone == '<div id="maintenance"></div>'


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["on", "ı" * 101], "100"), (["on", "\udcfd"], "UTF-8"), (["off", "Mola"], "takes words")],
)
def test_wrong_words_change_nothing(arguments, cause):
    notice.begin("Eski")
    with pytest.raises(CommandError, match=cause):
        call_command("maintenance", *arguments)
    assert Maintenance.objects.get().text == "Eski"


def test_the_admins_form_is_for_superusers_and_safe_to_send_twice(pushes):
    url, root = reverse(FORM), logged_in(account("Kök", is_staff=True, is_superuser=True))
    assert logged_in(moderator("Hakem")).post(url, {"text": "Mola"}).status_code == 403
    for junk in ("\0", "ı" * 101):
        assert root.post(url, {"text": junk}).status_code == 400
    assert not notice.holds_matches()
    for form, stands in [({"text": ""}, True)] * 2 + [({"end": ""}, False)] * 2:
        assert root.post(url, form, follow=True).status_code == 200
        assert notice.holds_matches() == notice.shown().stands == stands
    assert len(pushes) == 2
    assert root.get("/admin/").status_code == 200


def test_a_match_in_play_finishes_and_no_other_starts():
    user = account("İrem")
    match = table(user)
    notice.begin()
    assert play_out(match).status == Match.Status.FINISHED
    with pytest.raises(Refused, match="Bakım"):
        table(user)


def test_quick_play_waits_and_then_starts_as_it_was_asked(client):
    notice.begin()
    waiting = client.post("/play/yanik/", {"name": "Işıl", "hands": 3, "level": "usta"})
    assert waiting.status_code == 202 and not User.objects.exists()
    assert "HX-Trigger" not in notice_page(client)
    notice.end()
    assert notice_page(client)["HX-Trigger"] == "no-maintenance"
    again = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', waiting.text))
    started = client.post("/play/yanik/", again, headers={"HX-Request": "true"})
    match = Match.objects.get(hands=3, seats__name="Işıl")
    assert started["HX-Redirect"] == match.get_absolute_url()


def notice_page(client):
    notice.spread()
    return client.get(reverse("maintenance"))


def test_a_started_room_waits_for_the_end_and_for_somebody_to_be_there():
    host = account("İrem")
    room = seating.open_room(host, game="batak", hands=1)
    seating.give_seed(room.pk, host, "ab")
    notice.begin()
    for _press in range(2):
        assert seating.start(room.pk, host, "acemi") is None
    matchmaking.settle()
    notice.end()
    RoomSeat.objects.filter(user=host).update(seen_at=timezone.now() - timedelta(minutes=2))
    matchmaking.settle()
    assert not Match.objects.exists()
    logged_in(host).get(room.get_absolute_url())
    assert [seat.level for seat in Match.objects.get().seats.all()] == ["", *["acemi"] * 3]


def test_a_rematch_waits_and_then_starts():
    user = account("İrem")
    match = play_out(table(user))
    notice.begin()
    room = matchmaking.rematch(match, user)
    seating.give_seed(room.pk, user, "ab")
    seating.start_if_eager(room.pk)
    assert Match.objects.count() == 1
    notice.end()
    matchmaking.settle()
    assert Match.objects.filter(room=room).exists()


def test_a_tournament_waits_before_its_start_and_between_rounds():
    cup = events.created()
    autoplay.enter_all(cup, events.people(4))
    for number in (1, 2):
        notice.begin()
        events.finish_round(cup)
        with pytest.raises(Refused, match="Bakım"):
            organising.start_now(cup.pk, cup.organiser)
        events.settle(cup, events.later(hours=number))
        assert cup.about_to_draw and Match.objects.count() == number - 1
        notice.end()
        events.settle(cup, events.later(hours=number) + progress.MAINTENANCE_STEP)
        events.settle(cup, events.later(hours=number, minutes=1))
        assert (cup.phase, cup.round_number) == ("playing", number)
    notice.begin()
    events.finish_round(cup)
    assert cup.phase == "finished"


def test_a_tournament_that_nobody_could_check_in_to_is_not_called_off():
    cup = events.created()
    notice.begin()
    events.settle(cup, events.later(hours=3))
    notice.end()
    events.settle(cup, events.later(hours=3, minutes=1))
    assert cup.phase == "check_in"
