import json

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from prometheus_client import REGISTRY

from accounts import sockets
from kagitoyna.core import socket_places
from kagitoyna.core.errors import Refused
from kagitoyna.routing import application
from tests.tables import account

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 30


async def opened(session_key=""):
    headers = [(b"host", b"localhost"), (b"cookie", f"sessionid={session_key}".encode())]
    socket = WebsocketCommunicator(application, sockets.PageSocket.url_for("page"), headers)
    assert (await socket.connect(PATIENCE))[0]
    return socket


async def answer_to_ping(socket):
    await socket.send_json_to({"ping": True})
    return await socket.receive_json_from(PATIENCE)


@pytest.mark.parametrize("logged_in", [True, False])
def test_one_socket_too_many_is_told_so_and_a_closed_one_makes_room(client, monkeypatch, logged_in):
    monkeypatch.setattr(socket_places, "SOCKETS_AN_ADDRESS", socket_places.SOCKETS_A_PERSON)
    if logged_in:
        client.force_login(account("Güney"))

    @async_to_sync
    async def crowd_in(key):
        held = [await opened(key) for _ in range(socket_places.SOCKETS_A_PERSON)]
        assert REGISTRY.get_sample_value("kagitoyna_sockets", {"kind": "PageSocket"}) == len(held)
        extra = await opened(key)
        assert "çok fazla" in (await extra.receive_json_from(PATIENCE))["refused"]
        assert (await extra.receive_output(PATIENCE))["code"] == sockets.TOO_MANY
        await held.pop().disconnect(timeout=PATIENCE)
        held.append(await opened(key))
        for socket in held:
            assert "now" in await answer_to_ping(socket)
        for socket in [*held, extra]:
            await socket.disconnect(timeout=PATIENCE)

    crowd_in(client.session.session_key)
    assert REGISTRY.get_sample_value("kagitoyna_sockets", {"kind": "PageSocket"}) == 0


def test_a_flood_is_refused_and_then_cut_off(monkeypatch):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(sockets, "MESSAGE_BURST", 3)

    @async_to_sync
    async def flood():
        socket = await opened()
        answers = [next(iter(await answer_to_ping(socket))) for _ in range(7)]
        assert answers == ["now"] * 3 + ["refused"] * 4
        assert (await socket.receive_output(PATIENCE))["code"] == sockets.TOO_MANY
        await socket.disconnect(timeout=PATIENCE)

    flood()


def test_the_size_of_a_message_is_counted_in_bytes():
    def message(letter):
        return json.dumps({"a": letter * (sockets.MOST_MESSAGE_BYTES - 9)}, ensure_ascii=False)

    assert sockets.parse_message(message("s"))
    with pytest.raises(Refused, match=str(sockets.MOST_MESSAGE_BYTES)):
        sockets.parse_message(message("ş"))
