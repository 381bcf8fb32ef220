"""What players do most, in the two engines that the other tests do not use."""

from urllib.parse import urlsplit

import httpx
import pytest
from selenium.webdriver import Keys

from tests.browser import webdriver
from tests.browser.people import session_of
from tests.browser.wiretap import Wiretap
from tools.stack.process import wait_for

pytestmark = pytest.mark.browser

NEXT_TURN = """
    if (!document.querySelector("#table[data-ready]:not(:has(.leaving, .pressed))")) return;
    const facts = document.getElementById("status").dataset;
    if (document.querySelector("[data-match-over]")) return { phase: "over" };
    return "mine" in facts && facts.version !== arguments[0] && { ...facts };
"""
PRESSES = {
    "auction": ["#pass"],
    "trump": ["#trump_H"],
    "play": ["button[data-card]:enabled"],
    "draw": ["#draw"],
    "lay": ["button[data-card]:not([data-foul])", "#discard"],
}


@pytest.fixture(scope="module", params=[webdriver.firefox, webdriver.webkit])
def launched(request, tmp_path_factory):
    with webdriver.launch(request.param, tmp_path_factory.mktemp("home")) as window:
        # As narrow as Firefox goes. Only once: WebKit's driver has hung among repeated resizings.
        window.driver.set_window_size(500, 900)
        yield window


@pytest.fixture
def window(launched, site):
    """On the site and not logged in. A script error or a CSP report fails."""
    launched.driver.get(f"{site.url}/healthz")
    launched.driver.delete_all_cookies()
    yield launched
    assert not launched.errors()


@pytest.fixture
def named(request):
    """Accounts outlive a test, and each test runs twice."""
    return lambda role: f"{role} {request.node.callspec.params['launched'].__name__}"


def visit(window, address, session):
    window.driver.add_cookie({"name": "sessionid", "value": session})
    window.driver.get(address)


def post(site, session, path, **fields):
    """Somebody else's press. It goes through the server, whose sockets then tell the page."""
    token = "x" * 32
    cookies = {"sessionid": session, "csrftoken": token}
    fields["csrfmiddlewaretoken"] = token
    assert not httpx.post(site.url + path, data=fields, cookies=cookies, trust_env=False).is_error


def sit_down(site, window, origin, name, position, **terms):
    code, session = site.run(f"""
        from tools.driver.positions import seat_someone
        answer = seat_someone({name!r}, {position!r}, **{terms!r})
    """)
    visit(window, f"{origin}/table/{code}/", session)
    return window.until(NEXT_TURN, None)


def play(window, turn):
    """Makes the plainest move, and returns the next turn."""
    for selector in PRESSES[turn["phase"]]:
        window.press(selector)
    return window.until(NEXT_TURN, turn["version"])


def card(face):
    return f'button[data-card="{face}"]'


def drag(window, source, target):
    start, end = window.point_of(source), window.middle_of(target)
    halfway = [(one + other) // 2 for one, other in zip(start, end, strict=True)]
    window.pointer(start, "down", halfway, end, "up")


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_a_guest_plays_a_hand_from_the_home_page_to_the_result(site, window, game):
    window.driver.get(site.url)
    window.press(f'main a[href="/play/{game}/"]')
    window.press(".quick-card summary")
    window.fill("#id_hands", "1")
    window.press(".quick-card button.primary")
    turn, phases = window.until(NEXT_TURN, None), set()
    while turn["phase"] != "over":
        phases.add(turn["phase"])
        turn = play(window, turn)
    assert phases & {"play", "lay"}
    assert window.point_of("#yazboz[open] [data-match-over]")


def test_cards_are_dragged_along_the_rack_into_melds_and_onto_the_pile(site, window, named):
    position = {"cards": "5H 6H 7H 9S 9D 2C 4D JS KD AS", "stock": "9C", "phase": "draw"}
    turn = sit_down(site, window, site.url, named("Dizen"), position, game="yanik")
    drag(window, "#draw .card", ".groove:nth-child(18)")
    turn = window.until(NEXT_TURN, turn["version"])
    for face, slot in (("9S", 15), ("9D", 16), ("KD", 0)):
        drag(window, card(face), f".groove:nth-child({slot + 1})")
        assert window.read(card(face), "style.getPropertyValue('--slot')") == str(slot)

    window.press("#auto_series.primary")
    for meld in ("5H", "9C"):
        window.find(f'[data-meld] [data-face="{meld}"]')
    turn = window.until(NEXT_TURN, turn["version"])
    drag(window, card("KD"), "#discard")
    window.until(NEXT_TURN, turn["version"])
    assert window.read("#hand", "childElementCount") == 4


def test_a_host_keeps_her_choice_while_a_friend_sits_down_and_then_they_chat(site, window, named):
    friend = session_of(site, named("Gelen"))
    visit(window, f"{site.url}/rooms/new/", session_of(site, named("Kuran")))
    window.press(".room-form button.primary")
    window.find("#bots-level")
    window.read("#bots-level", "focus()")
    window.type(Keys.DOWN)
    post(site, friend, f"{urlsplit(window.driver.current_url).path}sit/", index=2, seed="ab" * 16)
    window.find(".baize", named("Gelen"))
    assert window.run("return document.activeElement.value") == "usta"

    window.press("#start")
    window.find("#table[data-ready]")
    window.find("#seat_1", "Usta")
    window.press("#chat-button")
    window.fill("#chat-form input[name=text]", f"<b>hoş</b> geldin{Keys.ENTER}")
    window.find("#chat-log", "<b>hoş</b> geldin")


def test_typing_goes_on_while_a_tournament_changes(site, window, named):
    address, organiser = site.run("""
        from tests.tournaments import events
        cup = events.created(game="yanik", partners=True, starts_at=events.later(minutes=20))
        answer = cup.get_absolute_url(), cup.organiser.username
    """)
    organiser, partner = session_of(site, organiser), named("Ortak")
    session_of(site, partner)

    visit(window, site.url + address, session_of(site, named("Yazan")))
    window.fill("#partner", partner.replace("rta", "") + Keys.HOME + Keys.RIGHT)
    post(site, organiser, f"{address}desk/announce/", text="Çaylar bizden")
    window.find(".announcement", "Çaylar bizden")
    window.type(f"rta{Keys.ENTER}")
    window.find(".own b", partner)

    visit(window, f"{site.url}{address}desk/", organiser)
    window.fill("#id_minutes", "12")
    window.fill("#id_text", "Birazdan ")
    post(site, organiser, f"{address}desk/extend/", minutes=60)
    window.until("return /^1:..:..$/.test(document.querySelector('.countdown').textContent)")
    assert window.read("#id_minutes", "value") == "12"
    window.type(f"başlıyoruz{Keys.ENTER}")
    window.find(".announcement", "Birazdan başlıyoruz")


def test_a_part_that_is_turned_upside_down_keeps_all_that_was_done_in_it(site, window):
    parts = [
        '<input id="tick" type="checkbox">',
        '<details id="more"><summary>more</summary></details>',
        f'<pre id="wide">{"wide " * 200}</pre>',
        '<p><textarea id="note"></textarea></p>',
    ]
    swap = """htmx.swap("main", arguments[0], { swapStyle: "innerHTML" },
        { contextElement: document.body })"""
    window.driver.get(site.url)
    window.run(swap, '<input id="untouched" value="old">' + "".join(parts))
    window.press("#tick")
    window.press("#more summary")
    window.read("#wide", "scrollTo(40, 0)")
    window.fill("#note", f"ac{Keys.LEFT}")

    window.run(swap, f'<div>{"".join(reversed(parts))}</div><input id="untouched" value="new">')
    window.type("b")
    kept = {"#tick": "checked", "#more": "open", "#wide": "scrollLeft", "#note": "value"}
    assert [window.read(*each) for each in kept.items()] == [True, True, 40, "abc"]
    assert window.read("#untouched", "value") == "new"


def test_play_goes_on_without_the_socket_and_returns_to_it(site, window, named, call):
    tap = Wiretap(site, call)
    position = {"cards": "2H 3H 4H 5C 6C 7D"}
    turn = sit_down(site, window, f"http://127.0.0.1:{tap.port}", named("Kopan"), position)
    wait_for(lambda: tap.sockets, "the socket")
    turn = play(window, turn)

    tap.lets_sockets_through = False
    call(tap.cut_sockets())
    window.find("html.offline")
    turn = play(window, turn)

    tap.lets_sockets_through = True
    window.find("html:not(.offline)")
    play(window, turn)
    assert window.read("#hand", "childElementCount") == 3
