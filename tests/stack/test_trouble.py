"""Bad input and a failing database, on the real servers."""

import asyncio
import json
import re
import resource

import psycopg
import pytest

from tests.stack import visitor
from tools.players.wire import dial
from tools.stack import Stack

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def site(stack):
    stack.start_site(webs=1, slow_workers=0)
    return stack


@pytest.fixture
def web(site):
    with visitor.browser(site.web_ports[0]) as client:
        yield client


def quick_play(web):
    web.get("/play/batak/")
    return web.post("/play/batak/", data={"csrfmiddlewaretoken": web.cookies["csrftoken"]})


def database_is_sound(web):
    return web.get("/healthz").json()["database"]


def test_a_nul_in_the_session_cookie_makes_a_stranger(site, web):
    spoilt = r'"aaaaaaaaaaaaaaaa\000"'
    lobby = web.get("/lobby/", headers={"Cookie": f"sessionid={spoilt}"}).raise_for_status()

    async def ping():
        path = re.search(r'ws-connect="([^"]+)"', lobby.text)[1]
        async with dial(site.web_ports[0], path, spoilt) as socket:
            await socket.send('{"ping": true}')
            while '"now"' not in (frame := await socket.recv()):
                pass
            return json.loads(frame)

    assert asyncio.run(ping())["now"] > 0


def test_a_read_only_postgresql_and_a_stopped_one_are_explained(site, web):
    postgres = site.processes["postgres"]

    def restart(read_only):
        with psycopg.connect(f"{site.postgres_url}/postgres", autocommit=True) as connection:
            connection.execute(
                f"ALTER DATABASE kagitoyna SET default_transaction_read_only = {read_only}"
            )
        postgres.stop()
        answer = quick_play(web)
        assert (answer.status_code, "ulaşamıyor" in answer.text) == (503, True)
        assert not database_is_sound(web)
        site.start(postgres)

    restart(read_only=True)
    answer = quick_play(web)
    assert (answer.status_code, "yazamıyor" in answer.text) == (503, True)
    assert not database_is_sound(web)
    restart(read_only=False)
    assert "/table/" in quick_play(web).raise_for_status().url.path


def test_an_sqlite_file_that_cannot_grow_is_explained():
    with Stack(KAGITOYNA_PACE="0") as stack:
        stack.start_embedded()
        server = stack.processes["web"]
        with visitor.browser(server.port) as web:
            usual = resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
            assert not database_is_sound(web)
            answer = quick_play(web)
            assert (answer.status_code, "yazamıyor" in answer.text) == (503, True)
            resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, usual)
            assert "/table/" in quick_play(web).raise_for_status().url.path
