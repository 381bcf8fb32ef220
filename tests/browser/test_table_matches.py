"""Whole matches through the real server and worker: the points paid, and what a seat is sent."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat
from tests.leaks import cards_in
from tools.driver.playing import open_table, play_match, play_turn, sit_down

pytestmark = pytest.mark.browser


def overhear(page):
    """Every page, HTTP answer and socket frame that `page` gets from now on, in order."""
    heard = []

    def finished(request):
        if "/static/" not in request.url:
            # The browser drops the body of an answer to a page that it is leaving.
            with suppress(Error):
                heard.append(request.response().text())

    page.on("requestfinished", finished)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    return heard


def assert_no_leak(site, code, heard):
    known, secret = site.run(f"""
        from games.matches.models import DealSet
        from tests.leaks import known_by_version
        answer = known_by_version({code!r}, 0), DealSet.objects.get(matches__code={code!r}).secret
    """)
    newest, named = 0, set()
    for text in heard:
        stated = re.search(r'data-version="(\d+)"', text)
        version = int(stated[1]) if stated else newest
        newest = max(newest, version)
        cards = cards_in(text.replace(code, ""))
        assert cards <= set(known[version]), (version, text)
        assert secret not in text
        named |= cards
    assert newest == len(known) - 1
    assert len(named) >= 40
    assert any("<html" in text for text in heard)


def ledger_of(site, code):
    """Once paid: the points of each account, and the result that they should follow from."""
    return site.run(f"""
        import time
        from accounts import ledger
        from games.matches.models import Match
        while not (match := Match.objects.get(code={code!r})).paid_revision:
            time.sleep(0.1)
        result = match.results.get()
        answer = [
            (ledger.balance(s.user_id, match.game), result.payouts[s.index], result.burns[s.index])
            for s in match.seats.exclude(user=None).order_by("index")
        ]
    """)


def points_shown(page):
    paid = page.locator("[data-match-over] li:has(.own) .paid").inner_text()
    return int(paid.split()[0].replace("−", "-"))


def test_two_people_play_batak_for_points(site, new_page):
    host, friend = new_page(reduced_motion="reduce"), new_page(phone=True, reduced_motion="reduce")
    log_in(site, host, "İrem")
    log_in(site, friend, "Işık")
    code = seat(site, ["İrem", "Işık"], game="batak", hands=1, turn_seconds=120, rated=True)
    heard = overhear(host)
    open_table(host, code)
    open_table(friend, code)
    expect(friend.locator("#seat_0")).to_contain_text("Işık")
    expect(friend.locator("#seat_3")).to_contain_text("İrem")

    while host.locator("button[data-card]").count() > 9:
        play_turn(host)
        play_turn(friend)
    open_table(host, code)
    play_match(host, friend)

    for page, (balance, payout, _) in zip((host, friend), ledger_of(site, code), strict=True):
        expect(page.locator("[data-match-over]")).to_be_visible()
        expect(page.locator("#sheet tbody tr")).to_have_count(1)
        assert balance == 1500 + payout == 1500 + points_shown(page)
    assert_no_leak(site, code, heard)


def test_a_match_of_yanik_for_points(site, new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    heard = overhear(page)
    code = sit_down(site, page, "Şükrü", game="yanik", hands=3, turn_seconds=120, rated=True)
    play_match(page)

    expect(page.locator("[data-match-over]")).to_be_visible()
    expect(page.locator("#sheet tbody tr")).to_have_count(3)
    [(balance, payout, burns)] = ledger_of(site, code)
    assert balance == 1500 + payout - burns == 1500 + points_shown(page)
    assert_accessible(page)
    assert_no_leak(site, code, heard)
