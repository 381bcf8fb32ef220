import json
import time
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.notices import notify
from accounts.sockets import TOO_MANY, NewsSocket
from games.disputes import moderators
from games.matches import control
from kagitoyna.core import push
from kagitoyna.pages.news import News, news_of
from kagitoyna.routing import application
from tests.disputes import court
from tests.tables import account, play_out, table
from tests.visitors import guest_at_a_table, logged_in

pytestmark = pytest.mark.django_db
with_sockets = pytest.mark.django_db(transaction=True)


def latest(user, **query):
    return logged_in(user).get(reverse("pages:news"), {"player": user.pk, **query})


def socket_of(client, path):
    cookie = client.cookies.output(attrs=[], header="", sep=";").encode()
    return WebsocketCommunicator(application, path, [(b"host", b"localhost"), (b"cookie", cookie)])


@async_to_sync
async def first_frames(client, path):
    socket = socket_of(client, path)
    if not (await socket.connect(30))[0]:
        return None
    await socket.send_json_to({"ping": True})
    frames = []
    while list(frame := json.loads(await socket.receive_from(30))) != ["now"]:
        frames.append(frame)
    await socket.disconnect(timeout=30)
    return frames


def test_having_no_news_costs_one_query(django_assert_num_queries):
    user = account("Sakin")
    play_out(table(user))
    table(user, kind="quick")
    with django_assert_num_queries(1):
        assert news_of(user) == News()


def test_a_seat_calls_only_while_it_can_be_played():
    user, other = account("Bir"), account("İki")
    match = table(user, other)
    control.forfeit(match.pk, [1], "withdrawn")
    assert (news_of(user).table, news_of(other).table) == (match.get_absolute_url(), "")
    control.abandon(match.pk)
    assert news_of(user).table == ""


def test_a_suspension_links_to_its_case_and_sends_a_table_away():
    user, other, hakem = account("Kaba"), account("Kibar"), account("Hakem")
    moderators.appoint(hakem)
    case = court.report(play_out(table(other, user)), other)
    ruling = court.rule(hakem, case, "suspend", 1, hours=1)
    shown = latest(user, since=0).text
    assert shown.count(f'href="{case.get_absolute_url()}"') == 1
    assert logged_in(user).get(case.get_absolute_url()).status_code == 200
    assert latest(user, page="table").has_header("HX-Refresh")
    sanctions.lift(ruling.key)
    assert "data-suspended" not in latest(user).text


def test_only_a_notice_that_the_page_has_not_seen_is_spelt_out():
    user = account("Okur")
    notify(user.pk, "%(name)s", name="Eski")
    since = time.time()
    assert "Eski" not in latest(user, since=since).text
    notify(user.pk, "%(name)s", "/lobby/", name="<b>Yeni")
    assert '<a href="/lobby/">&lt;b&gt;Yeni</a>' in latest(user, since=since).text
    for junk in ("", "nan", "inf", "1e30", "-1e18"):
        assert "Yeni" not in latest(user, since=junk).text


def test_a_notice_about_a_part_of_the_open_page_only_refreshes_that_part():
    user = account("Bakan")
    notify(user.pk, "Haber", "/table/x/#rematch")

    def latest_at(path):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{path}"}
        query = {"player": user.pk, "since": 0}
        return logged_in(user).get(reverse("pages:news"), query, headers=headers)

    assert "Haber" in latest_at("/lobby/").text and user.unread_notices == 1
    there = latest_at("/table/x/")
    assert "live:rematch" in there["HX-Trigger"]
    assert "Haber" not in there.text and user.unread_notices == 0


def test_a_guest_without_a_session_is_told_at_the_table():
    client = Client()
    guest, quick = guest_at_a_table(client)
    for match in (quick, table(guest), table(guest, private=True)):
        assert "Oturumun" not in client.get(match.get_absolute_url()).text
        assert "Oturumun" in Client().get(match.get_absolute_url()).text


@with_sockets
def test_a_socket_that_opens_is_told_of_news_that_came_before_it():
    user, told = account("Geciken"), {"poke": "notices"}
    client, before = logged_in(user), time.time()
    push.send_to_page(user.pk, "/table/x/")
    assert told in first_frames(client, f"/ws/news/?since={before}")
    caught_up = f"/ws/news/?since={time.time()}&player={user.pk}"
    assert told not in first_frames(client, caught_up)
    assert told in first_frames(Client(), caught_up)
    push.announce(push.EVERYONE, "<div id='maintenance'></div>")
    assert told in first_frames(client, caught_up)


@with_sockets
def test_the_suspended_hear_news_everywhere_but_at_a_table():
    user = account("Askıda")
    client, match = logged_in(user), table(user, kind="quick")
    sanctions.impose(user.pk, "suspend", timezone.now() + timedelta(hours=1), "", "key")
    assert first_frames(client, "/ws/news/") == first_frames(client, "/ws/lobby/all/") == []
    assert first_frames(client, f"/ws/table/{match.code}/") is None


@with_sockets
def test_pages_left_open_leave_room_for_a_table():
    user = account("Sekmeci")
    client, match = logged_in(user), table(user)

    @async_to_sync
    async def open_many():
        paths = ["/ws/news/"] * (NewsSocket.most_open + 1) + [f"/ws/table/{match.code}/"]
        *_, one_more, at_table = sockets = [socket_of(client, path) for path in paths]
        for socket in sockets:
            await socket.connect(30)
        assert "refused" in await one_more.receive_json_from(30)
        assert (await one_more.receive_output(30))["code"] == TOO_MANY
        assert "now" in await at_table.receive_json_from(30)
        for socket in sockets:
            await socket.disconnect(timeout=30)

    open_many()
