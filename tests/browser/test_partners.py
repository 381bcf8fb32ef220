import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in

pytestmark = pytest.mark.browser


def choose(page, game):
    page.get_by_label(game, exact=True).check()


def test_a_host_sets_house_rules_and_a_friend_becomes_their_partner(site, new_page):
    host, friend = new_page(), new_page(phone=True)
    log_in(site, host, "Eşli Kuran")
    host.goto("/rooms/new/")
    target, defence = host.get_by_label("Hedef"), host.get_by_label("Rakibin alması gereken el")
    expect(defence).to_be_hidden()
    choose(host, "Eşli Batak")
    target.fill("51")
    defence.select_option("2")
    host.get_by_role("button", name="Masayı aç").click()

    friend.goto(host.locator("#invitation").input_value())
    expect(friend.get_by_text("Hedef 51")).to_be_visible()
    friend.get_by_label("Adın").fill("Işıl")
    friend.get_by_role("button", name="Eşli Kuran ile eş ol").tap()
    expect(host.get_by_role("group", name="Kuzey")).to_contain_text("Eşin Işıl")
    assert_accessible(friend)

    host.goto("/rooms/new/")
    expect(target).to_have_value("")
    choose(host, "Eşli Batak")
    expect(target).to_have_value("51")
    expect(defence).to_have_value("2")
    host.get_by_label("Puanlı").check()
    expect(target).to_be_disabled()

    host.goto("/tournaments/new/")
    expect(defence).to_be_hidden()
    host.locator("#id_game").select_option("batak-esli")
    expect(defence).to_be_visible()
