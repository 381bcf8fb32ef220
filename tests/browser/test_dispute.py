import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat

pytestmark = pytest.mark.browser

PLAYERS = ["Kazanan", "İkinci", "Üçüncü", "Kaybeden"]


@pytest.fixture(scope="module")
def code(site):
    """Of a match that `PLAYERS` ended in that order. The site gets two moderators too."""
    return site.run(f"""
        from tests.disputes import court
        from tests.tables import account
        court.moderator("İlkHakem"), court.moderator("ÜstHakem")
        answer = court.paid(court.play(court.known_table(map(account, {PLAYERS!r})))).code
    """)


def balances_on(site):
    query = """
        SELECT username, SUM(amount) FROM accounts_ledgerentry
        JOIN accounts_user ON accounts_user.id = user_id WHERE game = 'batak' GROUP BY username
    """
    path = Path(site.environment["KAGITOYNA_DATA_DIR"], "kagitoyna.sqlite3")
    with closing(sqlite3.connect(path, timeout=30)) as database:
        points = dict(database.execute(query))
    return [points[name] for name in PLAYERS]


def open_case(page, code):
    page.goto(f"/admin/disputes/case/?q={code}")
    page.locator("#result_list tbody th a").click()
    expect(page.locator("[data-case-state]")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_state(page, state):
    expect(page.locator("[data-case-state]")).to_have_attribute("data-case-state", state)


def preview(page, kind, reason, player=None):
    form = page.locator("form.ruling")
    form.get_by_label(kind, exact=True).check()
    if player:
        form.get_by_label(player, exact=True).check()
    form.get_by_label("Gerekçe").fill(reason)
    press(page, "Etkisini göster")


def test_from_filing_through_ruling_to_appeal(site, new_page, code):
    loser, winner = new_page(phone=True), new_page(phone=True)
    log_in(site, loser, "Kaybeden")
    log_in(site, winner, "Kazanan")
    log_in(site, first := new_page(), "İlkHakem")

    loser.goto(f"/table/{code}/")
    with loser.expect_popup() as opening:
        loser.locator("[data-report]:visible").first.click()
    form = opening.value
    form.get_by_label("Anlaşmalı oyun").check()
    form.get_by_label("Kazanan").check()
    form.get_by_label("Dağıtım").fill("1")
    form.get_by_label("Hamle").fill("8")
    form.get_by_label("Ne oldu?").fill("Elimi biliyor gibi oynadı.")
    assert_accessible(form)
    press(form, "İtirazı gönder")
    expect_state(form, "open")
    assert balances_on(site) == [1501, 1500, 1500, 1499]

    open_case(first, code)
    press(first, "Dosyayı üstlen")
    expect_state(first, "claimed")
    expect(first.locator("[data-check=passed]")).to_have_count(3)
    expect(first.frame_locator("iframe").get_by_text("8 / 57")).to_be_visible()
    assert_accessible(first)
    first.get_by_text("Önce bir oyuncuya sor").click()
    first.locator("details").get_by_label("Kaybeden").check()
    first.get_by_label("Soru", exact=True).fill("Hangi kartta?")
    press(first, "Soruyu gönder")
    expect_state(first, "asked")
    form.reload()
    form.get_by_label("Yanıtın").fill("İlk kozda.")
    press(form, "Yanıtı gönder")
    expect_state(form, "claimed")

    first.reload()
    preview(first, "Sonuncu say", "Başkasının elini görmüş.", "Kazanan")
    expect(first.locator("[data-new-balance]")).to_have_text(["1499", "1501", "1500", "1500"])
    assert_accessible(first)
    assert balances_on(site) == [1501, 1500, 1500, 1499]
    press(first, "Kararı onayla")
    expect_state(first, "ruled")
    assert balances_on(site) == [1499, 1501, 1500, 1500]

    log_in(site, second := new_page(phone=True), "ÜstHakem")
    winner.goto("/accounts/notices/")
    winner.get_by_role("link", name="Hakem kararıyla puanın değişti: -2").click()
    expect(winner.get_by_text("Başkasının elini görmüş.")).to_be_visible()
    assert_accessible(winner)
    winner.get_by_label("Karar neden yanlış?").fill("Kartları saydım, o kadar.")
    press(winner, "Temyize gönder")
    expect_state(winner, "appealed")
    assert balances_on(site) == [1499, 1501, 1500, 1500]

    first.reload()
    expect(first.get_by_text("Kararın temyiz edildiği için")).to_be_visible()
    open_case(second, code)
    preview(second, "Kararı geri al", "Oyunda olağan dışı bir şey yok.")
    press(second, "Kararı onayla")
    expect_state(second, "closed")
    assert balances_on(site) == [1501, 1500, 1500, 1499]
    winner.reload()
    expect(winner.get_by_text("Oyunda olağan dışı bir şey yok.")).to_be_visible()
    expect(winner.get_by_role("button", name="Temyize gönder")).to_have_count(0)


@pytest.mark.usefixtures("code")
def test_a_suspension_closes_the_open_table_and_can_be_appealed(site, new_page):
    log_in(site, player := new_page(), "Küfürbaz")
    code = seat(site, ["Küfürbaz"], turn_seconds=None)
    log_in(site, hakem := new_page(), "İlkHakem")
    with player.expect_websocket() as connecting:
        player.goto(f"/table/{code}/")
    socket = connecting.value

    hakem.goto(f"/admin/matches/match/?q={code}")
    hakem.locator("#result_list tbody th a").click()
    press(hakem, "Dosyasını aç")
    expect(hakem.get_by_text("Bu eller henüz açılmadı.")).to_be_visible()
    preview(hakem, "Askıya al", "Sohbette hakaret.", "Küfürbaz")
    assert not socket.is_closed()
    with socket.expect_event("close"):
        press(hakem, "Kararı onayla")
    expect(player.get_by_text("tarihine kadar askıda").first).to_be_visible()

    player.goto(f"/disputes/{code}/")
    player.get_by_label("Karar neden yanlış?").fill("Şakaydı.")
    press(player, "Temyize gönder")
    expect_state(player, "appealed")
