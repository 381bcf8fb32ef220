"""Yanık's rack, opening areas and lay-offs, by touch, mouse and keyboard."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tools.driver.playing import await_turn, card, hand_of, moved, open_table, sit_down, sort
from tools.driver.positions import CROWDED

pytestmark = pytest.mark.browser

TWO_MELDS = "5H 6H 7H 9S 9D 9C 2C 4D JS KD AS"
FOUR_PAIRS = "3S 3S 8H 8H TD TD QC QC 2D 5C 7S"


@pytest.fixture
def seated(site, new_page, request):
    def sit(cards=None, phone=True, fouls=True, fouls_made=(0, 0, 0, 0), **position):
        page = new_page(phone=phone, reduced_motion="reduce")
        position = {"cards": cards, "fouls": fouls_made, **position}
        name = request.node.name[5:25]
        page.code = sit_down(site, page, name, position, game="yanik", hands=2, fouls=fouls)
        return page

    return sit


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def faces(page, selector):
    cards_in = "all => all.map(m => [...m.children].map(c => c.dataset.face).join(' '))"
    return page.eval_on_selector_all(selector, cards_in)


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def groove(page, slot):
    return page.locator(".groove").nth(slot)


def slot_of(page, face):
    return int(card(page, face).evaluate("card => card.style.getPropertyValue('--slot')"))


def touch_drag(page, source, target, meanwhile=lambda: None):
    start, end = centre(source), centre(target)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", start)
    touch("touchMove", {axis: (start[axis] + end[axis]) / 2 for axis in "xy"})
    expect(page.locator(".dragged")).to_have_count(1)
    meanwhile()
    touch("touchMove", end)
    touch("touchEnd")
    expect(page.locator(".dragged")).to_have_count(0)


def place(page, cards, area="Seri Açma Alanı"):
    for face in cards.split():
        card(page, face).click()
        moved(page, button(page, area).click)


def test_a_finger_drags_cards_along_the_rack_from_the_stock_and_to_the_pile(seated):
    page = seated("5H 6H 7H 9S 9D 9C 2C 4D JS KD", thrown="3C", stock="AS", phase="draw")

    touch_drag(page, card(page, "9S"), groove(page, 17))
    moved(page, lambda: touch_drag(page, page.locator("#draw .card"), groove(page, 8)))
    assert (slot_of(page, "9S"), slot_of(page, "AS")) == (17, 8)

    order = hand_of(page)
    open_table(page, page.code)
    assert hand_of(page) == order
    assert slot_of(page, "9S") == 17

    moved(page, lambda: touch_drag(page, card(page, "KD"), page.locator("#discard")))
    await_turn(page)
    assert hand_of(page) == [face for face in order if face != "KD"]


def test_a_push_does_not_interrupt_a_drag(seated):
    page = seated("5H 6H 7H 9S 9D 9C 2C 4D JS KD", thrown="3C", stock="AS", phase="draw")
    other_tab = page.context.new_page()
    open_table(other_tab, page.code)

    def draw_in_the_other_tab():
        other_tab.locator("#draw").dispatch_event("click")
        expect(card(page, "AS")).to_be_attached()

    touch_drag(page, card(page, "5H"), groove(page, 17), draw_in_the_other_tab)
    assert slot_of(page, "5H") == 17


def test_melds_open_automatically_only_as_they_are_arranged(seated):
    page = seated(TWO_MELDS)
    button(page, "Otomatik Seri Aç").tap()
    expect(page.locator("#toasts")).to_contain_text("en az 2 per")

    for face, slot in (("9S", 15), ("9D", 16), ("9C", 17), ("KD", 0)):
        card(page, face).tap()
        page.touchscreen.tap(**centre(groove(page, slot)))
        assert slot_of(page, face) == slot
    expect(page.locator("#limit")).to_have_text("2/2 per · elde kalan 26 · sınır 100 · açabilirsin")

    moved(page, button(page, "Otomatik Seri Aç").tap)
    assert faces(page, "[data-meld]") == ["5H 6H 7H", "9S 9D 9C"]
    expect(page.locator("#seat_0")).to_contain_text("Seri açtı")


def test_pairs_are_sorted_and_open_automatically(seated):
    page = seated(FOUR_PAIRS)
    sort(page, "Çift Diz")
    expect(page.locator("#limit")).to_contain_text("4/4 çift · elde kalan 14")

    moved(page, button(page, "Otomatik Çift Aç").click)
    assert faces(page, "[data-meld]") == ["3S 3S", "8H 8H", "TD TD", "QC QC"]
    assert sorted(hand_of(page)) == ["2D", "5C", "7S"]


def test_a_meld_with_a_joker_is_left_to_be_placed_by_hand(seated):
    page = seated("5H 6H 7H TS JS JK 2C 4D 8C 7D 3S", phone=False)
    sort(page, "Seri Diz")
    moved(page, button(page, "Otomatik Seri Aç").click)
    assert faces(page, "[data-group]") == ["5H 6H 7H"]

    place(page, "JS TS")
    card(page, "JK").drag_to(page.locator("#group_1"))
    moved(page, page.get_by_role("button", name="Sonuna").click)
    moved(page, button(page, "Aç").click)

    assert faces(page, "[data-meld]") == ["5H 6H 7H", "TS JS JK"]
    expect(page.get_by_role("img", name="Joker (Maça Kız yerine)")).to_be_visible()


def test_only_what_opens_is_lit_and_one_tap_places_the_joker_meld(seated):
    page = seated("3H 4H 5H QC JK AC 9S 2S 8D KD 7C")
    sort(page, "Seri Diz")
    moved(page, button(page, "Otomatik Seri Aç").tap)
    expect(page.locator("#limit")).to_contain_text("jokerli peri koy")
    expect(page.locator(".tools .primary")).to_have_count(0)
    assert_accessible(page)

    moved(page, page.get_by_role("button", name="Bu peri koy").tap)
    expect(page.locator("#limit")).to_contain_text("açabilirsin")
    moved(page, page.locator("#lay.primary").tap)
    assert faces(page, "[data-meld]") == ["3H 4H 5H", "QC JK AC"]


def test_the_burn_limit_counts_fouls(seated):
    page = seated("KS QD TC 4H", opened="series", carried=[60, 0, 0, 0], fouls_made=[2, 0, 0, 0])
    expect(page.locator("#limit")).to_have_text("Elindeki ceza 34 · yanma sınırı 20")
    expect(page.locator("#limit")).to_have_attribute("data-verdict", "over")


def test_turning_the_phone_keeps_the_melds_as_they_were(seated):
    page = seated("5H 6H 7H 9S 9D 9C 2C")
    rack = {"deal": 0, "faces": ["2C", *[None] * 5, "5H", "6H", "7H", "9S", "9D", "9C"]}
    stored = json.dumps({page.code: rack})
    page.add_init_script(f"localStorage.setItem('kagitoyna-racks', {stored!r})")
    open_table(page, page.code)
    expect(page.locator(".melded")).to_have_count(6)
    page.set_viewport_size({"width": 844, "height": 390})
    page.wait_for_selector("[data-card='7H']:not([style*='--slot: 8;'])")
    expect(page.locator(".melded")).to_have_count(6)


def test_twins_go_back_to_their_slots_after_a_dead_end_and_a_reload(seated):
    page = seated("5H 5H 7H 9S 9D 2C 4D JS KD AS 3C", phone=False)
    slots = "all => all.map(c => c.dataset.card + c.style.getPropertyValue('--slot'))"
    before = page.eval_on_selector_all("[data-card]", slots)
    place(page, "5H", "Çift Açma Alanı")
    card(page, "5H").click()
    button(page, "Çift Açma Alanı").click()
    expect(page.locator("#question")).to_contain_text("el açılamaz")
    moved(page, button(page, "Yine de yap").click)

    open_table(page, page.code)
    button(page, "Geri Topla").click()
    moved(page, button(page, "Yine de yap").click)
    assert page.eval_on_selector_all("[data-card]", slots) == before
    button(page, "Yazboz").click()
    expect(page.locator("#ending")).to_contain_text("geri topladı")


def test_taps_that_outrun_the_server_make_the_same_groups(seated):
    page = seated("5H 6H 7H 8H 9S 9D 9C 4S KD")
    page.evaluate("""async () => {
        for (const face of "5H 6H 7H 8H 9S 9D 9C".split(" ")) {
            document.querySelector(`[data-card="${face}"]`).click();
            document.getElementById("area_series").click();
            // Lets the handlers finish, but no answer in.
            for (let step = 0; step < 20; step++) await null;
        }
    }""")
    expect(page.locator("#areas .card")).to_have_count(7)
    assert faces(page, "[data-group]") == ["5H 6H 7H 8H", "9S 9D 9C"]


def test_a_draft_survives_a_reload_and_collecting_it_is_a_foul(seated):
    page = seated(TWO_MELDS)
    order = hand_of(page)
    place(page, "5H 6H KD")
    moved(page, button(page, "Geri Al").click)
    assert hand_of(page) == [face for face in order if face not in ("5H", "6H")]
    expect(button(page, "Geri Al")).to_be_disabled()

    open_table(page, page.code)
    assert faces(page, "[data-group]") == ["5H 6H"]
    assert_accessible(page)

    button(page, "Geri Topla").click()
    expect(page.locator("#question")).to_contain_text("10 ceza")
    moved(page, button(page, "Yine de yap").click)
    expect(page.locator("#seat_0")).to_contain_text("+10")
    assert sorted(hand_of(page)) == sorted(order)


def test_an_opening_over_the_limit_is_shown_as_one_and_warned_of(seated):
    page = seated(TWO_MELDS, carried=[80, 0, 0, 0])
    sort(page, "Seri Diz")
    expect(page.locator("#limit")).to_contain_text("elde kalan 26 · sınır 20 · sınırı aşıyor")

    button(page, "Otomatik Seri Aç").click()
    moved(page, button(page, "Yine de yap").click)
    expect(page.locator("#toasts")).to_contain_text("Elinde 26 sayı kalıyor; en çok 20 kalabilir.")


def test_targets_light_up_and_a_card_that_fits_two_places_asks_which(seated):
    melds = ["5H 6H 7H", "8S 8D 8C", "TC JK QC"]
    page = seated("8H JC 4H 2D 3S", melds=melds, opened="series")

    card(page, "8H").tap()
    assert sorted(faces(page, "[data-meld].lit")) == melds[:2]
    button(page, "İşle").tap()
    expect(page.locator("#answers button")).to_have_count(2)
    assert_accessible(page)
    moved(page, page.locator("#answers button").last.tap)
    assert faces(page, "#meld_1") == ["8S 8D 8C 8H"]

    card(page, "JC").tap()
    moved(page, page.locator("#meld_2").tap)
    assert faces(page, "#meld_2") == ["TC JC QC"]
    assert "JK" in hand_of(page)

    card(page, "2D").tap()
    page.locator("#meld_0").tap()
    expect(page.locator("#toasts")).to_contain_text("Karo 2 oraya işlemez.")


def test_discarding_a_card_that_fits_warns_unless_warnings_are_off(seated):
    page = seated(**CROWDED)
    expect(card(page, "2H")).to_have_accessible_name("Kupa 2, işler")
    card(page, "2H").tap()
    page.locator("#discard").tap()
    button(page, "Vazgeç").tap()
    assert "2H" in hand_of(page)

    button(page, "Menü").tap()
    page.get_by_label("Ceza yemeden önce uyar").uncheck()
    open_table(page, page.code)
    card(page, "2H").tap()
    page.locator("#discard").tap()
    expect(page.locator("#toasts")).to_contain_text("10 ceza yazıldı")


def test_a_hand_is_arranged_opened_and_finished_by_keys_alone(seated):
    page = seated("5H 6H 7H 9S 9D 9C 4S KD", melds=["AS AH AC", "5S 6S 7S"], phone=False)

    def go_to(face):
        while page.evaluate("document.activeElement.dataset.card") != face:
            page.keyboard.press("ArrowRight")

    go_to("KD")
    slot = slot_of(page, "KD")
    page.keyboard.press("Shift+ArrowRight")
    assert slot_of(page, "KD") == slot + 1

    for face in ("5H", "6H", "7H", "9S", "9D", "9C"):
        go_to(face)
        moved(page, lambda: page.keyboard.press("s"))
    moved(page, lambda: page.keyboard.press("o"))
    go_to("4S")
    moved(page, lambda: page.keyboard.press("i"))
    page.keyboard.press("x")

    expect(page.locator("#announcer")).to_contain_text("Karo Papaz attı")
    expect(page.locator("#sheet tbody td").first).to_contain_text("bitti")
