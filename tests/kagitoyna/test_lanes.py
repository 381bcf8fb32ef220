import asyncio
import re
import threading
from html import unescape
from urllib.parse import urlencode

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator, WebsocketCommunicator
from django.urls import get_resolver

from kagitoyna.core import lanes, precedence
from kagitoyna.core.lanes import Busy, Lane
from kagitoyna.core.precedence import Rank
from kagitoyna.routing import application
from kagitoyna.runtime import pages

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def behind_a_stuck_job(lane, then):
    """Returns what `then` does, and which of its jobs ever ran."""
    started, release, ran = threading.Event(), threading.Event(), []
    stuck = asyncio.create_task(lane.run(lambda: started.set() or release.wait(30)))
    await asyncio.to_thread(started.wait, 30)
    try:
        outcome = await then(lambda name: asyncio.create_task(lane.run(ran.append, name)))
    finally:
        release.set()
    assert await stuck
    await lane.run(ran.append, "afterwards")
    return outcome, ran


def test_a_full_lane_refuses_at_once():
    async def then(job):
        first, second = job("first"), job("second")
        with pytest.raises(Busy):
            await second
        first.cancel()
        await asyncio.wait([first])

    assert behind_a_stuck_job(Lane("test", Rank.PAGE, 1, 2, 60), then)[1] == ["afterwards"]


def test_work_that_waited_too_long_is_never_started_and_started_work_is_never_dropped():
    async def then(job):
        with pytest.raises(Busy):
            await job("late")

    assert behind_a_stuck_job(Lane("test", Rank.PAGE, 1, 9, 0.3), then)[1] == ["afterwards"]


@pytest.mark.parametrize(
    ("higher", "lane"),
    [(Rank.MOVE, lanes.SEATS), (Rank.SEAT, lanes.PAGES), (Rank.PAGE, lanes.SLOW)],
)
@pytest.mark.asyncio
async def test_lower_work_waits_for_higher_but_not_for_ever(monkeypatch, higher, lane):
    with precedence.waiting(higher):
        assert await lane.run(str, 1) == "1"
        monkeypatch.setitem(lanes.MOST_PAUSE_SECONDS, lane.rank, 60)
        monkeypatch.setattr(lanes, "SEAT_OVERDUE_SECONDS", 60)
        job = asyncio.create_task(lane.run(str, 2))
        assert not (await asyncio.wait([job], timeout=0.1))[0]
    assert await job == "2"


@pytest.mark.asyncio
async def test_a_seat_that_has_queued_for_long_no_longer_waits_for_moves(monkeypatch):
    monkeypatch.setitem(lanes.MOST_PAUSE_SECONDS, Rank.SEAT, 600)
    monkeypatch.setattr(lanes, "SEAT_OVERDUE_SECONDS", 0)
    with precedence.person_waiting():
        assert await lanes.SEATS.run(str, 1) == "1"


def test_every_route_with_a_lane_exists():
    root = get_resolver()
    for name in pages.LANES | pages.LANES_OF_POSTS:
        namespace, _, route = name.rpartition(":")
        resolver = root.namespace_dict[namespace][1] if namespace else root
        assert route in resolver.reverse_dict or route in resolver.namespace_dict, name


@pytest.mark.parametrize(
    ("method", "path", "query", "lane"),
    [
        ("POST", "/table/abc/act/", b"", lanes.POSTED_MOVES),
        ("POST", "/table/abc/act/", b"sync", lanes.SEATS),
        ("GET", "/table/abc/", b"", lanes.SEATS),
        ("GET", "/accounts/login/", b"", lanes.PAGES),
        ("POST", "/accounts/login/", b"", lanes.PASSWORDS),
        ("GET", "/replay/abc/review/", b"", lanes.SLOW),
        ("GET", "/nowhere/\0", b"", lanes.PAGES),
    ],
)
def test_a_request_finds_its_lane(method, path, query, lane):
    assert pages.lane_of({"method": method, "path": path, "query_string": query}) is lane


@async_to_sync
async def ask(method, path, body="", **headers):
    sent = [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()]
    talk = HttpCommunicator(
        application, method, path, body.encode(), [(b"host", b"localhost"), *sent]
    )
    answer = await talk.get_response(30)
    await talk.wait()
    found = {name.decode(): value.decode() for name, value in answer["headers"]}
    return answer["status"], found, answer["body"].decode()


@pytest.fixture
def full(monkeypatch):
    for lane in (lanes.PAGES, lanes.PASSWORDS):
        monkeypatch.setattr(lane, "room", 0)


def test_a_page_that_finds_no_room_comes_back_by_itself(full):
    status, headers, page = ask("GET", "/lobby/")
    assert status == 503 and "çok yoğun" in page
    assert headers["Refresh"] == headers["Retry-After"] and headers["Cache-Control"] == "no-store"
    assert "very busy" in ask("GET", "/lobby/", cookie="django_language=en")[2]
    assert ask("GET", "/lobby/", hx_request="true")[1]["Content-Type"].startswith("text/plain")


def test_full_pages_leave_the_tables_lane_open(full):
    assert ask("GET", "/table/none/")[0] == 404


@pytest.mark.parametrize("origin", ["http://localhost", "http://example.org", "http://[", "null"])
def test_only_a_form_of_our_own_is_sent_again(full, origin):
    fields = [("login", 'Işık "><script>'), ("tick", ""), ("tick", "ç&=")]
    form = {"origin": origin, "content_type": "application/x-www-form-urlencoded"}
    status, headers, page = ask("POST", "/accounts/login/", urlencode(fields), **form)
    kept = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)">', page)
    assert status == 503 and "Refresh" not in headers
    assert [(name, unescape(value)) for name, value in kept] == fields * (
        origin == "http://localhost"
    )


@pytest.mark.asyncio
async def test_a_socket_that_finds_no_room_is_turned_away(full):
    socket = WebsocketCommunicator(application, "/ws/lobby/all/", [(b"host", b"localhost")])
    assert not (await socket.connect(30))[0]
    await socket.disconnect(timeout=30)
