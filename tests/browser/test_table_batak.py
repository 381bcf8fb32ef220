"""Batak's table, and what both tables do about a lost connection and an absent player."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tools.driver.playing import (
    await_turn,
    card,
    hand_of,
    moved,
    open_table,
    play_turn,
    sit_down,
    state_of,
)

pytestmark = pytest.mark.browser

FOURTH_TO_PLAY = {"cards": "2S 9S AS 3H QH AH 4C 8C JC 5D 6D TD KD", "trick": "5H 9H JH"}


def test_only_playable_cards_are_enabled_and_another_says_why_not(site, new_page):
    page = new_page(phone=True)
    sit_down(site, page, "Kupacı", FOURTH_TO_PLAY)
    expect(page.locator("button[data-card]:enabled")).to_have_text(["Q", "A"])
    assert page.title().startswith("● Sıra sende!")

    card(page, "9S").tap(force=True)
    expect(page.locator("#toasts")).to_have_text("Kupa oynamak zorundasın.")
    assert len(hand_of(page)) == 13


def test_a_double_click_plays_one_card_and_the_trick_can_be_seen_again(site, new_page):
    page = new_page()
    sit_down(site, page, "Aceleci", FOURTH_TO_PLAY)

    # The ace wins, so the second click finds a neighbour that may be led.
    card(page, "AH").hover()
    moved(page, lambda: (page.mouse.down(), page.mouse.up()))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    page.get_by_role("button", name="Son el").click()
    last = page.get_by_role("dialog", name="Son el")
    expect(last.get_by_role("img")).to_have_text(["5", "9", "J", "A"])
    expect(last).to_contain_text("Eli sen aldın.")
    expect(page.locator("#seat_0")).to_contain_text("1/5 el")
    assert len(hand_of(page)) == 12
    assert_accessible(page)


def test_with_no_clock_the_last_trick_stays_open_when_the_turn_comes(site, new_page):
    page = new_page()
    code = sit_down(site, page, "Meraklı", FOURTH_TO_PLAY)
    moved(page, card(page, "AH").click)
    page.get_by_role("button", name="Son el").click()
    other_tab = page.context.new_page()
    open_table(other_tab, code)
    play_turn(other_tab)
    expect(page.locator("button[data-card]")).to_have_count(11)
    await_turn(page)
    expect(page.get_by_role("dialog", name="Son el")).to_be_visible()


def test_with_no_clock_the_yazboz_stays_until_it_is_read(site, new_page):
    page = new_page(phone=True)
    code = sit_down(site, page, "Okuyan", {"cards": "AH", "trick": "5H 9H JH"}, hands=2)
    page.get_by_role("button", name="Yazboz").tap()
    # Through the server, or the page might hear of the hand's end only with the next deal.
    other_tab = page.context.new_page()
    open_table(other_tab, code)
    card(other_tab, "AH").tap()
    expect(page.locator("button[data-card]")).to_have_count(13)
    expect(page.locator("#yazboz")).to_contain_text("Bu el")
    page.get_by_role("button", name="Devam").tap()
    expect(page.locator("#yazboz")).to_be_hidden()


def test_a_whole_match_by_keys_alone(site, new_page):
    page = new_page()
    sit_down(site, page, "Klavyeci")
    await_turn(page)
    page.keyboard.press("ArrowRight")
    while not state_of(page)["over"]:
        # Two Enters in a row, this fast, would be one double press.
        page.keyboard.press("Shift")
        moved(page, lambda: page.keyboard.press("Enter"))
        await_turn(page)

    expect(page.locator("[data-match-over]")).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("oynadı")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("[data-match-over]")).to_be_hidden()


def test_play_goes_on_without_the_socket_and_the_socket_comes_back(site, new_page):
    page, sockets, cut = new_page(phone=True), [], []

    def relay(socket):
        if cut:
            socket.close(code=1012)
        else:
            sockets.append((socket, socket.connect_to_server()))

    page.route_web_socket("**/ws/table/**", relay)
    sit_down(site, page, "Tünelde", FOURTH_TO_PLAY)

    cut.append(True)
    for end in sockets[0]:
        end.close(code=4000)
    expect(page.locator("#offline")).to_be_visible()
    moved(page, card(page, "AH").tap)
    held = hand_of(page)
    assert len(held) == 12

    cut.clear()
    expect(page.locator("#offline")).to_be_hidden()
    assert hand_of(page) == held
    play_turn(page)
    await_turn(page)
    assert len(hand_of(page)) == 11


def test_a_socket_that_died_silently_loses_no_move_and_waking_gets_the_table(site, new_page):
    page, dead = new_page(phone=True), []

    def relay(socket):
        server = socket.connect_to_server()
        # Pings still get through, so the page never notices.
        socket.on_message(lambda text: (dead and "ping" not in text) or server.send(text))
        server.on_message(lambda text: (dead and "now" not in text[:6]) or socket.send(text))

    page.route_web_socket("**/ws/table/**", relay)
    code = sit_down(site, page, "Uykucu", FOURTH_TO_PLAY)
    dead.append(True)
    moved(page, card(page, "AH").tap)
    assert len(hand_of(page)) == 12

    other_tab = page.context.new_page()
    open_table(other_tab, code)
    play_turn(other_tab)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("button[data-card]")).to_have_count(11)


def test_a_seat_is_left_to_a_bot_and_taken_back(site, new_page):
    page = new_page()
    code = sit_down(site, page, "Gezgin", FOURTH_TO_PLAY, turn_seconds=120)
    expect(page.locator("#seat_0").get_by_role("timer")).to_be_visible()
    # With the turn at a second person's seat, the match waits while the first is away.
    site.run(f"""
        from games.matches import store
        from games.matches.models import Match
        with store.changing(Match.objects.get(code={code!r}).pk) as live:
            live.sitters[1].level = ""
    """)
    expect(page.locator("#seat_1")).to_contain_text("Uzakta")

    page.get_by_role("button", name="Menü").click()
    assert_accessible(page)
    page.get_by_role("button", name="Masadan kalk").click()
    page.wait_for_url(f"{site.url}/")

    open_table(page, code)
    expect(page.locator("#seat_0")).to_contain_text("Bot oynuyor")
    page.get_by_role("button", name="Yerime dön").click()
    expect(page.locator("#seat_0")).not_to_contain_text("Bot")


def test_cards_take_no_tap_until_the_scripts_can_answer_it(site, new_page):
    page = new_page(phone=True)
    sit_down(site, page, "Yavaş Hat", FOURTH_TO_PLAY)
    page.route("**/matches/controls.*", lambda held_back: None)
    with page.expect_request("**/matches/controls.*"):
        page.reload(wait_until="commit")
    expect(card(page, "AH")).to_have_css("pointer-events", "none")
    page.unroute_all()
    moved(page, card(page, "AH").tap)
    assert "AH" not in hand_of(page)
