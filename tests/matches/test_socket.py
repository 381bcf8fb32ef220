import json
import re
import time

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.test import Client

from accounts.sockets import MOST_MESSAGE_BYTES
from games.matches import actions, deals, presence, store, views
from games.matches.clock import watch
from kagitoyna.core import push, switchboard
from kagitoyna.core.limits import Limit
from kagitoyna.routing import application
from tests.tables import account, next_message, table

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 30


def socket_to(match, user=None, origin="http://localhost", query="", language="tr"):
    client = Client()
    if user:
        client.force_login(user)
    cookie = f"sessionid={client.session.session_key}; django_language={language}"
    headers = {"host": "localhost", "origin": origin, "cookie": cookie}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    return lambda: WebsocketCommunicator(application, f"/ws/table/{match.code}/{query}", encoded)


async def frame_with(socket, text):
    while text not in (frame := await socket.receive_from(PATIENCE)):
        pass
    return frame


async def opened(new_socket):
    socket = new_socket()
    assert (await socket.connect(PATIENCE))[0]
    await frame_with(socket, "data-version")
    return socket


@async_to_sync
async def is_admitted(new_socket):
    socket = new_socket()
    admitted, _ = await socket.connect(PATIENCE)
    await socket.disconnect(timeout=PATIENCE)
    return admitted


@pytest.mark.parametrize(
    "origin", ["http://example.org", "http://localhost:81", "null", "http://["]
)
def test_a_foreign_origin_is_refused(four, origin):
    match = table(*four)
    assert not is_admitted(socket_to(match, four[0], origin))
    assert not match.events.exists()


@pytest.mark.parametrize("shared", [False, True])
def test_a_closed_table_admits_its_players_only(four, shared):
    match = table(*four, private=not shared, deal_set=deals.create(shared=shared))
    assert is_admitted(socket_to(match, four[0]))
    assert not is_admitted(socket_to(match, account("Yabancı")))


def test_junk_is_refused_and_the_socket_lives_on(four):
    match = table(*four)
    live = store.load(match.pk)

    @async_to_sync
    async def play(new_socket):
        socket = await opened(new_socket)
        for junk in ("", "[]", "{", "[" * 5000, '{"type": 5}', "x" * (MOST_MESSAGE_BYTES + 1)):
            await socket.send_input({"type": "websocket.receive", "text": junk or " "})
            await frame_with(socket, '"refused"')
        await socket.send_to(bytes_data=b"\xff")
        await frame_with(socket, '"refused"')
        await socket.send_json_to({**next_message(live), "id": 7})
        answer = json.loads(await frame_with(socket, '"id"'))
        await socket.disconnect(timeout=PATIENCE)
        return answer

    assert play(socket_to(match, four[live.turn])) == {"id": 7, "done": 2}


@pytest.mark.parametrize("push_is_lost", [False, True])
def test_a_spectator_gets_each_move(four, monkeypatch, push_is_lost):
    match = table(*four)
    live = store.load(match.pk)

    @async_to_sync
    async def look_on(new_socket):
        socket = await opened(new_socket)
        if push_is_lost:
            monkeypatch.setattr(push, "send", lambda *_: None)
        await sync_to_async(actions.act)(match.pk, four[live.turn].pk, next_message(live))
        if push_is_lost:
            await sync_to_async(watch.catch_up)()
        frame = await frame_with(socket, 'data-version="2"')
        await socket.disconnect(timeout=PATIENCE)
        return frame

    assert "data-card=" not in look_on(socket_to(match))


def test_closing_one_of_two_tabs_does_not_mark_the_seat_away(four):
    match = table(*four)

    @async_to_sync
    async def two_tabs(new_socket):
        first, second = await opened(new_socket), await opened(new_socket)
        await second.disconnect(timeout=PATIENCE)
        while await sync_to_async(match.events.filter(kind="connected").count)() < 2:
            await first.receive_nothing(0.05)
        await first.disconnect(timeout=PATIENCE)

    two_tabs(socket_to(match, four[0]))
    assert [event.kind for event in match.events.all()] == ["connected", "disconnected"] * 2


def test_a_post_does_what_the_socket_does(four, client):
    match = table(*four)
    live = store.load(match.pk)
    client.force_login(four[live.turn])
    url = f"/table/{match.code}/act/"
    first, second = (client.post(url, next_message(live), "application/json") for _ in range(2))
    assert (first.status_code, first.json()["done"]) == (200, 2)
    assert (second.status_code, second.json()["code"]) == (409, "stale")
    junk = client.post(url, b"\xff{", "application/json")
    assert (junk.status_code, junk.json()["refused"]) == (409, "Mesaj bir JSON nesnesi değil.")
    assert match.moves.count() == 1


def test_a_limit_is_answered_alike_by_socket_and_by_post(four, client, monkeypatch):
    match = table(*four, turn_seconds=30)
    monkeypatch.setattr(presence, "LEAVINGS", Limit("leavings", 0, 10**10))
    client.force_login(four[0])
    client.cookies["django_language"] = "en"
    leave = {"type": "leave", "id": 3}

    @async_to_sync
    async def by_socket(new_socket):
        socket = await opened(new_socket)
        await socket.send_json_to(leave)
        frame = await frame_with(socket, '"refused"')
        await socket.disconnect(timeout=PATIENCE)
        return json.loads(frame)

    posted = client.post(f"/table/{match.code}/act/", leave, "application/json")
    assert posted.status_code == 429
    for answer in (posted.json(), by_socket(socket_to(match, four[0], language="en"))):
        assert (answer["id"], answer["code"]) == (3, "too_many")
        assert answer["refused"].startswith("That was too many")


def test_posted_messages_are_limited(four, client, monkeypatch):
    monkeypatch.setattr(views, "MESSAGES", Limit("messages", 2, 10**10))
    url = f"/table/{table(*four).code}/act/"
    answers = [client.post(url, {"type": "sync"}, "application/json") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1].json()["code"] == "too_many"


@pytest.mark.parametrize(("away", "missed"), [(False, False), (True, True)])
def test_a_page_is_told_whether_it_missed_a_poke(four, later, away, missed):
    match = table(*four)
    push.poke(store.group_of(match.pk), "chat")
    since = time.time()
    later(10)
    new_socket = socket_to(match, four[0], query=f"?since={since if away else time.time()}")

    @async_to_sync
    async def told():
        socket = await opened(new_socket)
        frame = json.loads(await frame_with(socket, '"missed"'))
        await socket.disconnect(timeout=PATIENCE)
        return frame["missed"]

    assert told() is missed


def test_a_crowd_of_spectators_sees_every_move_in_order(four):
    match = table(*four)
    new_socket = socket_to(match)

    def move():
        live = store.load(match.pk)
        actions.act(match.pk, live.sitters[live.turn].user_id, next_message(live))

    @async_to_sync
    async def versions_seen():
        crowd = [await opened(new_socket) for _ in range(3 * switchboard.SLICE)]
        for _ in range(4):
            await sync_to_async(move)()
        frames = [[await frame_with(one, "data-version") for _ in range(4)] for one in crowd]
        for socket in crowd:
            await socket.disconnect(timeout=PATIENCE)
        return {tuple(re.findall(r'data-version="(\d+)"', "".join(own))) for own in frames}

    assert versions_seen() == {("2", "3", "4", "5")}
