"""News reaches a person on any page, and takes nothing away from them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat
from tools.stack.process import wait_for

pytestmark = pytest.mark.browser

# Headless Chromium has no screen to keep on, and no speaker.
SENSES = """
    window.locks = [];
    navigator.wakeLock.request = async () => {
        locks.push({ released: false, async release() { this.released = true; } });
        return locks.at(-1);
    };
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        tones.push(this.frequency.value);
        start.call(this, at);
    };
"""
TURN_HERTZ = 1760


def comes_true(page, expression):
    """Through the debugger, since Playwright's own `evaluate` counts as a touch."""
    debugger = page.context.new_cdp_session(page)
    ask = {"expression": f"Boolean({expression})"}
    wait_for(lambda: debugger.send("Runtime.evaluate", ask)["result"].get("value"), expression, 30)


def test_a_room_starts_while_its_player_reads_the_rules(site, new_page):
    host, reader, sockets = new_page(), new_page(phone=True), []
    log_in(site, host, "Başlatan")
    log_in(site, reader, "Kural Okuyan")
    room = site.run("""
        from accounts.models import User
        from games.rooms import seating
        host, reader = (User.objects.get(username=name) for name in ("Başlatan", "Kural Okuyan"))
        room = seating.open_room(host, game="batak", private=True, turn_seconds=120)
        seating.sit(room.pk, reader)
        answer = room.get_absolute_url()
    """)
    host.add_init_script(SENSES)
    host.goto(room)
    comes_true(host, "locks.length === 1")
    reader.on("websocket", lambda socket: sockets.append(socket.url))
    reader.goto("/rules/batak/")
    reader.evaluate("scrollTo(0, 900)")
    host.locator("#start").click()

    way = reader.get_by_role("link", name="Masana git")
    expect(way).to_be_in_viewport()
    expect(reader).to_have_title(re.compile("Masan seni bekliyor"))
    assert reader.url.endswith("/rules/batak/") and len(sockets) == 1
    assert_accessible(reader)
    way.click()
    expect(reader.locator("button[data-card]")).to_have_count(13)
    expect(host).to_have_url(reader.url)
    comes_true(host, "locks.length === 1 && !locks[0].released")


def test_the_first_turn_sounds_after_a_touch_on_the_page_before(site, new_page):
    page = new_page()
    page.add_init_script(SENSES)
    log_in(site, page, "Dokunmayan")
    seat(site, ["Dokunmayan"], turn_seconds=120)
    page.goto("/rules/batak/")
    page.get_by_role("link", name="Masana git").click()
    comes_true(page, f"window.tones?.includes({TURN_HERTZ})")


def test_without_a_socket_chat_comes_the_place_is_kept_and_a_suspension_is_told(site, new_page):
    page = new_page()
    log_in(site, page, "Soketsiz")
    log_in(site, new_page(), "Konuşkan")
    code = seat(site, ["Soketsiz", "Konuşkan"], turn_seconds=None)

    def say(*numbers):
        site.run(f"""
            from games.matches.models import Seat
            seat = Seat.objects.get(match__code={code!r}, index=1)
            for number in {numbers!r}:
                seat.match.chat.create(user=seat.user, name=seat.name, text=f"söz {{number}}.")
        """)

    say(*range(50))
    page.route_web_socket("**/ws/**", lambda socket: socket.close(code=1012))
    page.goto(f"/table/{code}/")
    page.locator("#chat-button").click()
    line = page.locator("#chat-log").get_by_text("söz 5.")
    line.scroll_into_view_if_needed()
    line.select_text()
    place = line.bounding_box()["y"]
    say(50, 51)
    expect(page.locator("#chat-log")).to_contain_text("söz 51.")
    assert line.bounding_box()["y"] == pytest.approx(place, abs=1)
    assert page.evaluate("getSelection().toString()") == "söz 5."

    field = page.get_by_label("Mesajın")
    field.fill("Duydum.")
    field.press("Enter")
    expect(page.locator("#chat-log").get_by_text("Duydum.")).to_be_in_viewport()
    expect(field).to_have_value("")

    site.run("""
        from accounts import sanctions
        from accounts.models import User
        from tests.tournaments.events import later
        user = User.objects.get(username="Soketsiz")
        sanctions.impose(user.pk, "suspend", later(hours=1), "", "soketsiz")
    """)
    expect(page.locator("#news")).to_contain_text("Hesabın askıda")
    expect(page.locator("#offline")).to_be_hidden()
    page.context.clear_cookies()
    expect(page.locator("#news")).to_contain_text("Oturumun sona erdi")
