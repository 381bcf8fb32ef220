"""Double presses as fingers and keys make them, and refusals as a player sees them."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import log_in, seat
from tests.browser.test_table_yanik import button, place
from tools.driver.playing import await_turn, hand_of, moved, open_table, sit_down

pytestmark = pytest.mark.browser

ENTER = {"key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"}
SLOW_LINK = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}


def twice(page, command, *events):
    """Each press says when it was made, so a busy machine cannot part the two."""
    device, began = page.context.new_cdp_session(page), time.time()
    for pause in (0, 0.15):
        time.sleep(pause)
        for event in events:
            device.send(command, event | {"timestamp": began + pause})


def double_tap(page, locator):
    box = locator.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    down, up = (
        {"type": "touchStart", "touchPoints": [spot]},
        {"type": "touchEnd", "touchPoints": []},
    )
    twice(page, "Input.dispatchTouchEvent", down, up)


def test_a_first_visitor_taps_start_twice_on_a_slow_link(site, new_page):
    page = new_page(phone=True)
    page.goto("/play/batak/")
    page.get_by_text("Masa ayarları").tap()
    page.get_by_label("El sayısı").fill("22")
    # Not a tap: BAŞLA moves under the finger, and the next would count as a double one.
    page.get_by_text("Masa ayarları").press("Enter")
    button(page, "BAŞLA").tap()
    expect(page.locator(".errorlist")).to_be_in_viewport()

    page.get_by_label("El sayısı").fill("1")
    page.get_by_label("Adın").fill("İki Kere")
    shown = page.locator("code.commitment").text_content()
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_LINK)
    # Playwright's own taps would wait for the first one's page.
    page.evaluate("""() => {
        const start = document.querySelector(".quick-card .primary");
        start.click();
        setTimeout(() => start.click(), 250);
    }""")
    expect(page.locator("button[data-card]")).to_have_count(13)
    assert site.run("""
        from games.matches.models import Seat
        seats = Seat.objects.filter(name="İki Kere")
        answer = [seat.match.deal_set.commitment for seat in seats]
    """) == [shown]


def test_a_double_enter_names_trump_and_leads_nothing(site, new_page):
    page = new_page()
    code = sit_down(site, page, "Kozcu", {"cards": "2S 9S AS 3H QH AH 4C 8C JC 5D 6D TD KD"})
    site.run(f"""
        from msgspec.structs import replace
        from games.matches import store
        with store.changing(store.match_at({code!r}).pk) as live:
            hand = replace(live.state.hand, phase="trump", trump=None)
            live.state = replace(live.state, hand=hand)
            live.version += 1
    """)
    page.reload()
    page.wait_for_selector("body[data-pushed]", state="attached")
    page.locator("#trump_S").focus()
    twice(page, "Input.dispatchKeyEvent", {"type": "keyDown", **ENTER}, {"type": "keyUp", **ENTER})
    page.wait_for_timeout(700)
    await_turn(page)
    expect(page.locator("button[data-card]:focus")).to_have_count(1)
    assert len(hand_of(page)) == 13
    moved(page, lambda: page.keyboard.press("Enter"))
    assert len(hand_of(page)) == 12


def test_a_double_tap_on_a_failing_opening_leaves_its_warning(site, new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    sit_down(site, page, "Açıkgöz", {"cards": "5H 6H 7H 9S 9D 9C 2C KD QS 3D 4S"}, game="yanik")
    place(page, "5H 6H 7H")
    double_tap(page, button(page, "Aç"))
    page.wait_for_timeout(500)
    expect(page.locator("#question")).to_be_visible()


def test_a_double_tap_in_chat_says_it_once(site, new_page):
    page = new_page(phone=True)
    log_in(site, page, "Geveze")
    log_in(site, new_page(), "Dinleyen")
    code = seat(site, ["Geveze", "Dinleyen"], kind="room", turn_seconds=None)
    open_table(page, code)
    page.locator("#chat-button").tap()
    double_tap(page, button(page, "Selam!"))
    page.wait_for_timeout(1500)
    expect(page.locator("[data-line]")).to_have_count(1)
    button(page, "Selam!").tap()
    expect(page.locator("[data-line]")).to_have_count(2)


def test_a_refused_rematch_says_why_at_the_table(site, new_page):
    page = new_page(phone=True)
    log_in(site, page, "Cezalı")
    code = seat(site, ["Cezalı"], finished=True, kind="room", rated=True, hands=1)
    site.run("""
        from datetime import timedelta
        from django.utils import timezone
        from accounts import sanctions
        from accounts.models import Sanction, User
        user, until = User.objects.get(username="Cezalı"), timezone.now() + timedelta(hours=1)
        sanctions.impose(user.pk, Sanction.Kind.TIME_OUT, until, "", "rematch")
    """)
    open_table(page, code)
    button(page, "Rövanş").tap()
    expect(page.locator("#toasts")).to_contain_text("Cezalı")
    assert page.url.endswith(f"/table/{code}/")
