"""What a newcomer does alone: a guided hand, the daily deals, a puzzle, a decision made again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in
from tools.driver.playing import (
    SETTLED,
    UNTIL,
    await_turn,
    click_card,
    hand_of,
    moved,
    play_match,
    play_turn,
    sit_down,
    state_of,
)

pytestmark = pytest.mark.browser
AT_A_TABLE = re.compile("/table/")


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_whoever_taps_what_the_guide_lights_wins_the_hand(new_page, game):
    page = new_page(phone=True, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.goto(f"/learn/{game}/")
    page.get_by_role("button", name="Rehberli bir el oyna").dblclick()
    page.wait_for_url(AT_A_TABLE)
    await_turn(page)
    assert_accessible(page)
    for _turn in range(60):
        await_turn(page)
        if state_of(page)["over"]:
            break
        moved(page, lambda: follow_the_guide(page))
    expect(page.locator("[data-match-over]")).to_contain_text("Kazandın!")


def follow_the_guide(page):
    for _step in range(page.locator("#guide > p").count()):
        if (got_it := page.locator("#guide > p:visible .button")).count():
            got_it.tap()
        else:
            click_card(page.locator(".pointed"))
        page.evaluate(UNTIL, SETTLED)


def test_a_word_of_the_game_explains_itself(site, new_page):
    page = new_page(phone=True)
    sit_down(site, page, "Sözlükçü", {"cards": "3H 4H 5H 9S 9D 9C 2C 7D KS QD 4S"}, game="yanik")
    page.locator("button.term", has_text="sınır").first.tap()
    expect(page.locator("#term")).to_contain_text("100’den şimdiye kadarki cezan")


def test_a_guest_leaves_the_daily_deals_comes_back_and_gets_a_result(new_page):
    page = new_page(phone=True)
    page.goto("/daily/batak/")
    assert_accessible(page)
    page.get_by_role("button", name="BAŞLA").dblclick()
    page.wait_for_url(AT_A_TABLE)
    table = page.url
    await_turn(page)
    play_turn(page)
    expect(page.get_by_role("button", name="İpucu")).to_have_count(0)

    page.goto("/daily/batak/")
    page.get_by_role("button", name="Kaldığın yerden sürdür").tap()
    page.wait_for_url(table)
    play_match(page)
    page.get_by_role("link", name="Sonucunu gör").tap()
    expect(page.locator("#day")).to_contain_text("sıralamaya girmiyor")
    assert_accessible(page)


def test_a_puzzle_gets_a_verdict_and_leads_to_the_next(site, new_page):
    page = new_page(phone=True)
    log_in(site, page, "Bulmacacı")
    page.goto("/puzzles/batak/")
    page.locator(".position button[name=move]:enabled").first.tap(timeout=120_000)
    expect(page.locator("#verdict")).to_contain_text("İlk denemede çözdüğün")
    assert_accessible(page)
    first = page.url
    page.get_by_role("link", name="Sonraki bulmaca").tap()
    page.wait_for_url(lambda url: url != first)


def test_a_forced_card_plays_itself_once_that_is_asked_for(site, new_page):
    page = new_page()
    sit_down(site, page, "Üşengeç", {"cards": "QH 2S 3C 4D", "trick": "5H"})
    page.get_by_role("button", name="Menü").click()
    moved(page, page.get_by_label("Tek seçeneğim olan kartı").check)
    assert "QH" not in hand_of(page)


def test_the_rest_is_claimed_with_one_tap(site, new_page):
    page = new_page(phone=True)
    sit_down(site, page, "Gerisi", {"cards": "AS KS QS"})
    page.get_by_role("button", name="Gerisi benim").dblclick()
    expect(page.locator("[data-match-over]")).to_be_visible()
