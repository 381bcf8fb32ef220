import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from games.rules import fairness
from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat
from tools.driver import playing

pytestmark = pytest.mark.browser

SEED = "5eed" * 8
WITHOUT_WEB_CRYPTO = 'Object.defineProperty(Crypto.prototype, "subtle", { value: undefined })'


@pytest.fixture(scope="module")
def codes(site):
    """Two hands of Batak by Seyirci, and a seeded Yanık match whose first deal is void."""
    return site.run(f"""
        from games.matches import actions, control, deals
        from games.rules.moves import move_to_json
        from tests.records import move_without_opening
        from tests.tables import account, play_out, table, until_a_person_is_on_turn
        people = [account(name) for name in ("Seyirci", "Seyirci2", "Seyirci3", "Seyirci4")]
        batak = play_out(table(*people, hands=2, turn_seconds=None))
        deal_set = deals.create()
        for seed in ("ab", {SEED!r}):
            deals.add_seed(deal_set.pk, seed)
        yanik = table(*people, game="yanik", deal_set=deal_set, turn_seconds=None)
        while (live := until_a_person_is_on_turn(yanik)).deals == 1:
            move = move_without_opening(live.rules.view(live.state, live.turn))
            message = move_to_json(move) | {{"version": live.version}}
            actions.act(yanik.pk, people[live.turn].pk, message)
        answer = {{"batak": batak.code, "yanik": play_out(yanik).code}}
    """)


def record_of(page, code):
    return page.request.get(f"/replay/{code}/record.json").json()


def expect_moment(page, query):
    expect(page).to_have_url(re.compile(rf"\?{query}$"))


def test_stepping_by_buttons_keys_and_slider_keeps_the_address(site, new_page, codes):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    log_in(site, page, "Seyirci")
    first, second = (deal["moves"] for deal in record_of(page, codes["batak"])["deals"])
    page.goto(f"/replay/{codes['batak']}/")
    expect_moment(page, "deal=0")
    expect(page.locator(".open-hand .card")).to_have_count(52)

    page.get_by_role("button", name="Sonraki hamle").click()
    expect_moment(page, "deal=0&move=0")
    page.keyboard.press("End")
    expect_moment(page, f"deal=0&move={len(first) - 1}")
    expect(page.locator(".open-hand .card")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect_moment(page, "deal=1")
    page.keyboard.press("ArrowLeft")
    expect_moment(page, f"deal=0&move={len(first) - 1}")
    page.keyboard.press("Shift+ArrowRight")
    expect_moment(page, "deal=1")
    page.get_by_role("slider").fill("31")
    expect_moment(page, "deal=1&move=30")
    played = page.locator(".replay-middle mark .card")
    expect(played).to_have_attribute("data-face", second[30]["card"])
    assert_accessible(page)

    dispute = page.get_by_role("link", name="Bu ana itiraz et")
    expect(dispute).to_have_attribute("href", re.compile(r"/file/\?deal=1&move=30$"))
    page.get_by_role("button", name="Bu anın bağlantısını kopyala").click()
    expect(page.locator(".toast")).to_contain_text("kopyalandı")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(played).to_have_attribute("data-face", second[30]["card"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Kaydı indir").click()
    assert fairness.check(json.loads(download.value.path().read_text())).finished


def test_a_hand_that_fails_to_load_is_said_and_can_be_tried_again(new_page, codes):
    page = new_page(phone=True)
    page.route("**/film/*", lambda route: route.abort())
    page.goto(f"/replay/{codes['yanik']}/?embed=1&deal=0&move=9")
    page.get_by_role("button", name="Sonraki el").click()
    expect(page.locator(".toast")).to_contain_text("yüklenemedi")
    page.unroute("**/film/*")
    page.get_by_role("button", name="Sonraki el").click()
    expect_moment(page, "embed=1&deal=1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)


@pytest.mark.parametrize(("game", "setup"), [("batak", ""), ("yanik", WITHOUT_WEB_CRYPTO)])
def test_the_browser_recomputes_the_deals(new_page, codes, game, setup):
    page = new_page(phone=True)
    record = record_of(page, codes[game])
    remembered = json.dumps({record["fairness"]["commitment"]: SEED})
    page.add_init_script(f"localStorage.setItem('kagitoyna-seeds', '{remembered}'); {setup}")
    page.goto(f"/replay/{codes[game]}/verify/")
    expect(page.locator("[data-verdict=passed]")).to_be_visible()
    expect(page.locator(".badge.good")).to_have_count(2 + len(record["deals"]))
    expect(page.locator("#secret")).to_have_text(record["fairness"]["secret"])
    if game == "yanik":
        expect(page.locator("#seeds li:has(.badge) code")).to_have_text(SEED)
    else:
        expect(page.locator("[data-seeds=missing]")).to_be_visible()
    assert_accessible(page)


def test_the_written_out_hash_is_right_at_every_length_of_padding(new_page, codes):
    page = new_page()
    page.add_init_script(WITHOUT_WEB_CRYPTO)
    page.goto(f"/replay/{codes['batak']}/verify/")
    digests = page.evaluate("""async () => {
        const { sha256 } = await import("/static/replays/sha256.js");
        const bytes = (length) => Uint8Array.from({ length }, (_, at) => 255 - at);
        const all = await Promise.all(Array.from({ length: 200 }, (_, n) => sha256(bytes(n))));
        return crypto.subtle ?? all.map((digest) => [...digest]);
    }""")
    messages = (bytes(range(255, 255 - length, -1)) for length in range(200))
    assert digests == [list(hashlib.sha256(message).digest()) for message in messages]


def swap_two_cards(record):
    deck = record["deals"][1]["deck"]
    deck[0], deck[51] = deck[51], deck[0]


@pytest.mark.parametrize(
    ("alter", "blamed", "cards"),
    [
        (swap_two_cards, "details[data-hand='1'] .badge", 2),
        (lambda r: r.update(first_dealer=(r["first_dealer"] + 1) % 4), "#check-dealer", 0),
        (lambda r: r["fairness"].update(commitment="0" * 64), "#check-commitment", 0),
    ],
)
def test_an_altered_record_fails_at_the_altered_place(new_page, codes, alter, blamed, cards):
    page = new_page()
    record = record_of(page, codes["batak"])
    alter(record)
    page.route("**/record.json", lambda route: route.fulfill(json=record))
    page.goto(f"/replay/{codes['batak']}/verify/")
    expect(page.locator("[data-verdict=failed]")).to_be_visible()
    expect(page.locator("[data-verdict=passed]")).to_be_hidden()
    expect(page.locator(".badge.bad")).to_have_count(1)
    expect(page.locator(blamed)).to_contain_class("bad")
    expect(page.locator(".card.differs:visible")).to_have_count(cards)


def ask_for_a_hint(page):
    """Asks again for as long as the search is compiling."""
    for _try in range(90):
        with page.expect_response("**/hint/") as asked:
            page.get_by_role("button", name="İpucu", exact=True).click()
        if asked.value.ok:
            return
        expect(page.locator(".toast").last).to_contain_text("hazırlanıyor")
        page.locator(".toast").last.wait_for(state="detached")


def test_a_hint_lights_its_card_and_the_match_is_then_reviewed(site, new_page):
    page = new_page(phone=True)
    playing.sit_down(site, page, "Çırak", kind="quick")
    playing.await_turn(page)
    while playing.state_of(page)["phase"] != "play":
        playing.play_turn(page)
        playing.await_turn(page)
    ask_for_a_hint(page)
    hinted = page.locator("button[data-card].hinted")
    expect(hinted).to_be_enabled()
    expect(page.locator(".hint-note")).to_contain_text("oyna.")
    assert_accessible(page)
    playing.moved(page, lambda: playing.click_card(hinted))
    expect(page.locator(".hint-note, .hinted")).to_have_count(0)

    playing.play_match(page)
    page.get_by_role("link", name="Maçı incele").click()
    expect(page.locator("[data-reviewed]")).to_contain_text(re.compile(r"1[45] karar incelendi"))
    expect(page.locator(".course polyline")).to_have_count(4)
    assert_accessible(page)


def test_a_word_in_a_hint_stays_in_its_sentence_and_explains_itself(site, new_page):
    page = new_page(phone=True)
    position = {"cards": "3H 4H 9S 9D 2C 7D KS QD 4S 6C", "thrown": "5H", "phase": "draw"}
    playing.sit_down(site, page, "Sorgucu", position, game="yanik", kind="quick")
    ask_for_a_hint(page)
    word = page.locator(".hint-note .term").first
    expect(word).to_have_css("position", "static")
    word.tap()
    expect(page.locator("#term-title")).to_have_text("Per")


def test_a_running_match_shows_only_its_commitment(site, new_page):
    page = new_page()
    log_in(site, page, "Sabırsız")
    page.goto(f"/replay/{seat(site, ['Sabırsız'], turn_seconds=None)}/verify/")
    expect(page.locator("#proof code")).to_have_text(re.compile("^[0-9a-f]{64}$"))
    expect(page.locator("#proof")).to_contain_text("Bu maç hâlâ sürüyor")
    assert_accessible(page)
