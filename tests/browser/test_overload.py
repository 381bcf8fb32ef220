"""A real daphne under more than it can take, and what the pages then do."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import httpx
import pytest
from playwright.sync_api import expect
from websockets import ConnectionClosed

from kagitoyna.runtime.busy import busy_response
from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat, session_of
from tests.stack.visitor import assets_of, in_own_loop
from tests.tables import PASSWORD
from tools.driver.playing import await_turn, moved, open_table, sit_down
from tools.players.wire import dial

pytestmark = pytest.mark.browser


def busy_once(page, address, method="GET"):
    """Answers one request as a full lane does."""
    refused = []

    def answer(route, request):
        if refused or request.method != method:
            route.continue_()
            return
        refused.append(request.url)
        host = request.url.split("/")[2]
        headers = request.headers | {"host": host, "origin": f"http://{host}"}
        scope = {
            "method": method,
            "headers": [(k.encode(), v.encode()) for k, v in headers.items()],
        }
        busy = busy_response(scope, BytesIO(request.post_data_buffer or b""))
        route.fulfill(status=503, headers=dict(busy.headers), body=busy.content)

    page.route(address, answer)
    return refused


def test_a_busy_page_and_a_busy_login_go_through_by_themselves(site, new_page):
    log_in(site, new_page(), "Sabırlı Işık")
    page = new_page(phone=True)
    busy_once(page, "**/accounts/login/")
    page.goto("/accounts/login/")
    expect(page.get_by_role("status")).to_contain_text("çok yoğun")
    assert_accessible(page)
    page.locator("#id_login").fill("Sabırlı Işık")
    page.locator("#id_password").fill(PASSWORD)
    refused = busy_once(page, "**/accounts/login/", "POST")
    page.keyboard.press("Enter")
    expect(page.locator(".site-me")).to_contain_text("Sabırlı Işık")
    assert refused


def test_a_chat_line_and_a_move_that_find_the_site_busy_are_sent_once(site, new_page):
    page = new_page()
    log_in(site, page, "Sabırlı Ece")
    session_of(site, "Suskun Eş")
    code = seat(site, ["Sabırlı Ece", "Suskun Eş"], turn_seconds=120)
    site.run(f"""
        from games.matches import control
        from games.matches.models import Match
        control.hand_to_bots(Match.objects.get(code={code!r}).pk, [1])
    """)
    open_table(page, code)
    page.locator("#chat-button").click()
    busy_once(page, "**/chat/", "POST")
    page.locator("#chat-form input").fill("Kolay gelsin")
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text("çok yoğun")
    expect(page.locator("#chat-log [data-line]")).to_have_text(["Sabırlı Ece: Kolay gelsin"])
    page.route_web_socket("**/ws/**", lambda line: line.close(code=4503))
    page.goto(f"/table/{code}/")
    await_turn(page)
    refused = busy_once(page, "**/act/", "POST")
    moved(page, page.locator("#choices button:enabled").last.click)
    assert refused


def test_the_lobby_is_changed_in_place_and_not_fetched(site, new_page):
    viewer, hosts, fetched = new_page(), [new_page(), new_page()], []
    viewer.goto("/lobby/?game=yanik")
    viewer.wait_for_timeout(500)
    viewer.on("request", lambda request: fetched.append(request.url))
    for host, name in zip(hosts, ("Odacı Ali", "Odacı Can"), strict=True):
        log_in(site, host, name)
        host.goto("/rooms/new/?game=yanik")
        host.locator("main form button.primary").click()
        card = viewer.locator(".listed", has_text=name)
        expect(card).to_be_visible()
        if host is hosts[0]:
            card.get_by_role("link").focus()
    expect(viewer.locator(".listed").first).to_contain_text("Odacı Can")
    expect(viewer.locator(".listed", has_text="Odacı Ali").get_by_role("link")).to_be_focused()
    for host in hosts:
        host.get_by_role("button", name="Ayrıl").click()
    expect(viewer.locator(".listed", has_text="Odacı")).to_have_count(0)
    assert not [url for url in fetched if "/lobby/" in url]


def test_a_socket_that_never_reads_is_cut_off(site, new_page):
    code = sit_down(site, new_page(), "Sağır Sultan", kind="room", turn_seconds=120)

    async def ask_without_reading():
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", site.port))
        async with dial(site.port, f"/ws/table/{code}/", sock=line) as deaf:
            deaf.transport.pause_reading()
            with pytest.raises(ConnectionClosed):
                # Within the limit on messages, and each is answered with the whole table.
                for _ in range(2000):
                    await deaf.send('{"type": "sync"}')
                    await asyncio.sleep(0.015)

    in_own_loop(ask_without_reading())


def test_sockets_that_close_in_the_middle_of_an_answer_leave_no_trace(site, new_page):
    code = sit_down(site, new_page(), "Aceleci Efe", kind="room", turn_seconds=120)

    async def come_and_go():
        for _ in range(30):
            async with dial(site.port, f"/ws/table/{code}/") as hasty:
                await hasty.send('{"type": "sync"}')

    in_own_loop(come_and_go())
    assert "Traceback" not in site.log.read_text()


def test_a_burst_of_pages_is_served_whole(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=120) as web:
        style = next(asset for asset in assets_of(web.get("/")) if "controls." in asset)
        with ThreadPoolExecutor(60) as crowd:
            answers = list(crowd.map(web.get, ["/lobby/", "/rules/yanik/", style] * 60))
        assert {answer.status_code for answer in answers} == {200}
        kept = answers[-1]
        assert (
            kept.headers["Content-Encoding"] == "gzip"
            and "immutable" in kept.headers["Cache-Control"]
        )
        assert web.get(style, headers={"Accept-Encoding": "identity"}).content == kept.content
        assert web.get(style, headers={"If-None-Match": kept.headers["ETag"]}).status_code == 304
