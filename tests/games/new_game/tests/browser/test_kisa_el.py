import pytest
from playwright.sync_api import expect

from tools.driver.playing import await_turn, moved, state_of

pytestmark = pytest.mark.browser


def test_from_the_home_page_to_the_verified_deals(new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Kısa El").click()
    expect(page.locator(".chair")).to_have_count(2)
    page.locator("summary").first.click()
    # Everyone deals once, so the open hand falls to this page too.
    page.locator("[name=hands]").fill("3")
    page.get_by_role("button", name="BAŞLA").click()
    page.wait_for_selector("#table[data-ready]")

    from_open_hand = 0
    while await_turn(page) or not state_of(page)["over"]:
        expect(page.locator('.chair.on-turn[data-place="0"]')).to_be_visible()
        if page.locator("#yazboz").is_visible():
            page.locator("#yazboz .close").click()
        from_open_hand += page.locator(".open :enabled").count() > 0
        moved(page, page.locator("button[data-card]:enabled").first.click)
    assert from_open_hand == 3
    expect(page.locator("[data-match-over] li")).to_have_count(3)

    code = page.locator("#table").get_attribute("data-code")
    page.goto(f"/replay/{code}/")
    expect(page.locator(".replay-seat")).to_have_count(3)
    page.locator('[data-go="next"]').click()
    expect(page.locator(".replay-caption")).to_contain_text("gömdü")
    page.goto(f"/replay/{code}/verify/")
    expect(page.locator('[data-verdict="passed"]')).to_be_visible()
