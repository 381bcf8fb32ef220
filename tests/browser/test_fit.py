"""Every page and the fullest tables fit the smallest phone, in both languages and in large text."""

from pathlib import Path

import pytest

from tests.browser.accessibility import violations_of
from tools.driver.playing import open_table, sit_down
from tools.driver.positions import CROWDED
from tools.driver.site import Site

pytestmark = pytest.mark.browser

FAULTS = Path(__file__).with_name("fit.js").read_text("utf-8")
SMALLEST = {"width": 320, "height": 568}
SCREENS = [(320, 568), (390, 844), (568, 320), (900, 600)]
TEXT_SIZES = ("100%", "200%")
UNFOLD = "document.querySelectorAll('main details:not(dialog *)').forEach((d) => (d.open = true))"
RESIZE = """(size) => new Promise((done) => {
    document.documentElement.style.fontSize = size;
    requestAnimationFrame(() => requestAnimationFrame(done));
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Of its own, because the world of the guards takes names that other tests use."""
    running = Site(tmp_path_factory.mktemp("fit")).start()
    yield running
    running.kill()


def faults_of(page, where, root="body"):
    for size in TEXT_SIZES:
        page.evaluate(RESIZE, size)
        yield from (f"{where} {size} {fault}" for fault in page.evaluate(FAULTS, root))


def speak(page, site, language):
    page.context.add_cookies([{"name": "django_language", "value": language, "url": site.url}])


def test_every_page_behind_a_door_fits_and_is_accessible(site, new_page):
    visits = site.run("""
        from django.test.utils import override_settings
        from django.urls import reverse
        from games.matches.models import Seat
        from tests.guards import doors, world

        with override_settings(ALLOWED_HOSTS=["*"]):
            clients, things, _secrets = world.build()
            # Or the tournament's page would leave for the table while it is measured.
            Seat.objects.update(arrived=True)
            answer = {}
            for door in doors.DOORS:
                url = reverse(door.route, args=[str(arg).format(**things) for arg in door.args])
                who = next((w for w in ("owner", "organiser") if w in door.allowed), None)
                if who and door.post is None and door.route not in answer:
                    who = "stranger" if door.route in ("account_login", "account_signup") else who
                    if b"<html" in getattr(clients[who].get(url), "content", b""):
                        answer[door.route] = url, clients[who].session.session_key
    """)
    assert len(visits) > 25
    # Cards that are still being dealt would cover what they fly over.
    page, faults = new_page(phone=True, viewport=SMALLEST, reduced_motion="reduce"), []
    for language in ("tr", "en"):
        speak(page, site, language)
        for url, session in visits.values():
            page.context.add_cookies(
                [{"name": "sessionid", "value": session or "", "url": site.url}]
            )
            page.goto(url)
            page.evaluate(UNFOLD)
            faults += violations_of(page) if language == "tr" else []
            # The result lies over the table.
            root = "#yazboz" if page.locator("[data-match-over]").count() else "body"
            faults += faults_of(page, f"page {language} {url}", root)
    assert not faults, "\n".join(faults)


# Long names, every badge, a running clock and a full yazboz.
CROWD = """
    import random
    from msgspec.structs import replace
    from games import bots
    from games.matches import store
    from games.matches.clock import timing
    from games.matches.models import Match

    with store.changing(Match.objects.get(code={code!r}).pk) as live:
        rules, past, chance = live.rules, live.state, random.Random(1)
        while len(past.lines) < 10:
            if rules.turn(past) is None:
                past = rules.deal(past, tuple(chance.sample(rules.pack, len(rules.pack))))
            past = rules.apply(past, bots.choose("acemi", rules.view(past, rules.turn(past)), 1))
        hand = replace(live.state.hand, dealer=1, turn=0)
        live.state = replace(live.state, lines=past.lines, hand=hand)
        for seat in (1, 3):
            live.sitters[seat].level, live.sitters[seat].name = "", "Abdurrahman Çelebi"
        live.sitters[3].covered = True
        timing.restart_clock(live, live.started_at + 800)
"""
BANNER = "document.documentElement.classList.toggle('offline')"
HINT = """document.getElementById("hint").innerHTML = `<div class="hint-note">
    <p><b>Discard the 10 of Diamonds.</b></p>
    <p>The next player took the Queen of Spades, so keep the cards near it.</p>
    <button>×</button></div>`"""


@pytest.mark.parametrize(
    ("game", "position"),
    [("batak", None), ("yanik", CROWDED | {"fouls": [1, 1, 0, 2], "melds": CROWDED["melds"][:4]})],
)
def test_a_full_table_fits_with_the_banner_and_the_hint(site, new_page, game, position):
    page, faults = new_page(phone=True, reduced_motion="reduce"), []
    terms = {"partners": True} if game == "yanik" else {}
    code = sit_down(
        site, page, f"Abdurrahman_{game}", position, game=game, hands=11, turn_seconds=120, **terms
    )
    site.run(CROWD.format(code=code))
    for language in ("tr", "en"):
        speak(page, site, language)
        open_table(page, code)
        for row, extra in (("banner", BANNER), ("hint", f"{BANNER}; {HINT}")):
            page.evaluate(extra)
            for width, height in SCREENS:
                page.set_viewport_size({"width": width, "height": height})
                faults += faults_of(page, f"{game} {language} {width} {row}")
        page.set_viewport_size(SMALLEST)
        for sheet in ("yazboz", "menu"):
            page.locator(f'[data-opens="{sheet}"]').click()
            faults += faults_of(page, f"{game} {language} {sheet}", f"#{sheet}")
    assert not faults, "\n".join(faults)

    page.keyboard.press("Escape")
    page.locator("#sheet tfoot").evaluate("foot => foot.closest('.sheet-body').scrollTo(0, 9999)")
    page.evaluate(RESIZE, "100%")
    names, body = (
        page.locator(each).bounding_box() for each in ("#sheet thead", "#yazboz .sheet-body")
    )
    assert names["y"] >= body["y"] - 1
