import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.tables import PASSWORD
from tools.driver.playing import await_turn, hand_of, play_match, play_turn, state_of
from tools.driver.site import Site

pytestmark = pytest.mark.browser
AT_A_TABLE = re.compile(r"/table/")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def register(page, name):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(name)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password1]").press("Enter")
    page.wait_for_url(lambda url: "signup" not in url)


@pytest.mark.parametrize(("game", "least_cards"), [("İhaleli Batak", 13), ("Yanık", 10)])
def test_two_taps_from_the_home_page_to_holding_cards(new_page, game, least_cards):
    page = new_page(phone=True)
    page.goto("/")
    page.get_by_role("link", name=game).first.tap()
    expect(page.get_by_role("heading", name="Bilgisayarla Oyna")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="BAŞLA").tap()
    expect(page.locator("button[data-card]").nth(least_cards - 1)).to_be_visible()
    expect(page.get_by_text("Sen", exact=True).first).to_be_visible()
    page.on("dialog", lambda question: question.accept())
    press(page, "Menü")
    press(page, "Maçı bitir")
    expect(page.locator(".home-welcome")).to_be_visible()
    expect(page.locator("#my-tables")).to_have_count(0)


def test_a_friend_joins_from_the_lobby_and_they_play_chat_and_play_again(site, new_page):
    host, friend = new_page(), new_page(phone=True)
    friend.goto("/lobby/")
    register(host, "Oda Sahibi")
    host.goto("/rooms/new/")
    assert_accessible(host)
    host.get_by_label("El sayısı").fill("1")
    press(host, "Masayı aç")
    listed = friend.locator("article", has_text="Oda Sahibi")
    expect(listed).to_be_visible()
    assert_accessible(friend)
    listed.get_by_role("link", name="Katıl").click()
    friend.get_by_label("Adın").fill("Konuk İpek")
    friend.locator("#sit-2").click()
    expect(host.get_by_role("group", name="Kuzey")).to_contain_text("Konuk İpek")
    press(host, "Bot ekle")
    expect(friend.get_by_role("group", name="Doğu")).to_contain_text("Orta")
    assert_accessible(host)
    press(host, "Başlat")
    for page in (host, friend):
        page.wait_for_url(AT_A_TABLE)
    first = host.url

    host.locator("#chat-button").click()
    host.get_by_label("Mesajın").fill("<b>hoş</b> geldin")
    host.get_by_label("Mesajın").press("Enter")
    expect(friend.locator("#chat-log")).to_contain_text("<b>hoş</b> geldin")
    host.locator("#chat-close").click()
    play_match(host, friend)
    press(host, "Rövanş")
    expect(friend.locator("#rematch")).to_have_text("Rövanşı kabul et")
    expect(host.get_by_role("button", name="Ayrıl")).to_be_visible()
    host.go_back()
    expect(friend.locator("#rematch")).to_have_text("Rövanş", timeout=8000)
    press(host, "Rövanş")
    press(friend, "Rövanşı kabul et")
    for page in (host, friend):
        page.wait_for_url(lambda url: "/table/" in url and url != first)
    assert host.url == friend.url
    seeds = site.run("""
        from games.matches.models import Match
        matches = Match.objects.filter(seats__name="Konuk İpek")
        answer = [len(match.deal_set.seeds) for match in matches]
    """)
    assert seeds == [2, 2]


def test_play_now_brings_two_strangers_together_and_offers_bots(new_page):
    first, second = new_page(), new_page()
    for page in (first, second):
        page.goto("/lobby/?game=yanik")
        press(page, "Rakip bul")
        page.wait_for_url(re.compile("/rooms/"))
    assert first.url == second.url
    press(second, "Botlarla başlat")
    for page in (first, second):
        expect(page.locator("button[data-card]").nth(9)).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Lobi")).to_be_visible()


def test_an_invited_guest_sits_takes_a_name_and_leaves_while_typing(new_page):
    host, guest = new_page(), new_page()
    host.goto("/rooms/new/")
    press(host, "Masayı aç")
    guest.goto(host.locator("#invitation").input_value())
    guest.locator("#sit-2").click()
    expect(guest.locator("#leave")).to_be_visible()
    name, north = guest.get_by_label("Adın"), host.get_by_role("group", name="Kuzey")
    name.fill("Geç Gelen")
    name.blur()
    expect(north).to_contain_text("Geç Gelen")
    assert "Başka bir sayfada" not in guest.request.get("/news/?player=&page=site").text()
    name.fill("Erken Giden")
    guest.locator("#leave").click()
    expect(guest.get_by_role("heading", name="Lobi")).to_be_visible()
    expect(north.get_by_role("button", name="Bot ekle")).to_be_visible()
    press(host, "Ayrıl")


def test_a_killed_server_comes_back_with_the_same_hand_and_turn(new_page, tmp_path):
    own = Site(tmp_path).start()
    try:
        page = new_page(base_url=own.url)
        page.goto("/play/batak/")
        page.get_by_text("Masa ayarları").click()
        page.get_by_label("El sayısı").fill("1")
        press(page, "BAŞLA")
        while await_turn(page) or len(hand_of(page)) > 10:
            play_turn(page)
        hand, version = hand_of(page), state_of(page)["version"]
        own.kill()
        expect(page.locator("#offline")).to_be_visible()
        own.start()
        expect(page.locator("#offline")).to_be_hidden()
        assert (hand_of(page), state_of(page)["version"]) == (hand, version)

        # Again with a bot on turn, whose wake-up dies with the process.
        own.kill()
        own.run("""
            from games.matches import actions, store
            from tests.tables import next_message
            live = store.load(1)
            actions.act(1, live.sitters[0].user_id, next_message(live))
        """)
        own.start()
        expect(page.locator("button[data-card]")).to_have_count(9)
        play_match(page)
    finally:
        own.kill()
