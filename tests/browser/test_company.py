"""Waiting for opponents at a table of bots, and a host who looks after a private table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in
from tools.driver.playing import await_turn

pytestmark = pytest.mark.browser
AT_A_TABLE = re.compile("/table/")


def join_queue(site, page, name):
    log_in(site, page, name)
    page.goto("/opponents/")
    page.get_by_role("form", name="Gömmeli Batak").get_by_role("button", name="Puanlı").dblclick()
    page.wait_for_url(re.compile("/rooms/"))


def test_whoever_plays_the_bots_meanwhile_is_called_when_the_table_is_full(site, new_page):
    first, *others = (new_page(phone=True) for _ in range(3))
    join_queue(site, first, "İlk Gelen")
    expect(first.locator("#room-state")).to_contain_text("Derecene en çok")
    first.get_by_role("button", name="Beklerken botlarla oyna").tap()
    first.get_by_role("button", name="BAŞLA").tap()
    first.wait_for_url(AT_A_TABLE)
    expect(first.locator("#queue")).to_contain_text("1/3")
    assert_accessible(first)

    for page, name in zip(others, ("İkinci Gelen", "Üçüncü Gelen"), strict=True):
        join_queue(site, page, name)
    first.locator("#queue").get_by_role("link", name="Masana git").tap()
    others[0].wait_for_url(AT_A_TABLE)
    first.wait_for_url(others[0].url)
    expect(first.locator("#seat_0")).to_contain_text("500°?")


def test_a_host_goes_without_a_clock_pauses_and_seats_a_bot_for_an_absent_friend(site, new_page):
    host, friend = new_page(phone=True), new_page()
    host.goto("/rooms/new/?private")
    host.get_by_label("Hamle süresi").select_option(label="Süresiz")
    host.get_by_role("button", name="Masayı aç").tap()
    friend.goto(host.locator("#invitation").input_value())
    friend.locator("#sit-1").click()
    expect(friend.locator("#leave")).to_be_visible()
    host.get_by_role("button", name="Başlat").tap()
    for page in (host, friend):
        page.wait_for_url(AT_A_TABLE)

    host.get_by_role("button", name="Menü").tap()
    host.locator("#pause").tap()
    expect(friend.locator("#notice")).to_have_text("Masa sahibi oyunu duraklattı.")
    friend.close()
    host.locator("#unpause").tap()
    expect(host.locator("#seat_1")).to_contain_text("Uzakta")
    host.get_by_role("button", name="Menü").tap()
    host.locator("#menu").get_by_role("button", name="Gelmeyenlerin yerine bot oynasın").tap()
    expect(host.locator("#seat_1")).to_contain_text("Bot oynuyor")
    await_turn(host)
