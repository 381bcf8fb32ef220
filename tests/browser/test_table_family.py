"""What Batak's relatives add to its table, on the smallest usual phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.test_fit import FAULTS
from tools.driver.playing import await_turn, card, hand_of, moved, play_turn, sit_down

pytestmark = pytest.mark.browser

SMALL = {"phone": True, "viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def test_the_declarer_plays_the_open_hand_by_keys(site, new_page):
    page = new_page(**SMALL)
    sit_down(site, page, "İki Elli", {"calls": (8, None, None, None)}, game="batak-esli")
    lying = page.get_by_role("group", name="Açık el").get_by_role("button")
    play_turn(page)
    await_turn(page)
    expect(page.locator("#hand :enabled")).to_have_count(0)
    assert page.evaluate(FAULTS, "body") == []
    page.keyboard.press("ArrowRight")
    moved(page, lambda: page.keyboard.press("Enter"))
    expect(lying).to_have_count(12)
    assert len(hand_of(page)) == 12


def test_a_burial_can_be_changed_until_it_is_confirmed(site, new_page):
    page = new_page(**SMALL)
    sit_down(site, page, "Gömücü", {"calls": (8, None, None)}, game="batak-gommeli")
    held = hand_of(page)
    for face in held[0:20:4]:
        card(page, face).tap(position={"x": 14, "y": 20})
    expect(page.locator("#toasts")).to_contain_text("Önce birini geri al")
    page.locator(".burial .card").first.tap()
    expect(page.locator("#bury")).to_be_disabled()
    card(page, held[19]).tap()
    assert_accessible(page)
    moved(page, lambda: page.keyboard.press("g"))
    assert set(held) - set(hand_of(page)) == {held[at] for at in (4, 8, 12, 19)}
    expect(page.locator("#hand [aria-pressed], #hand [data-fresh]")).to_have_count(0)
