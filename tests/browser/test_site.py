"""The pages around the table, as a visitor meets them."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat
from tests.tables import PASSWORD
from tools.driver.playing import hand_of, open_table
from tools.driver.site import Site
from tools.stack.process import wait_for

pytestmark = pytest.mark.browser


def choose_from_menu(page, name):
    page.locator(".site-me .site-menu summary").click()
    page.locator(".site-me .site-menu").get_by_text(name).click()


def submit(page, **fields):
    for name, value in fields.items():
        page.locator(f"#account-form [name={name}]").fill(value)
    page.keyboard.press("Enter")


def check_pages(page, *urls):
    for url in urls:
        page.goto(url)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url


def test_a_guest_registers_keeps_the_table_and_logs_in_again_in_english(new_page):
    page = new_page(phone=True)
    page.goto("/")
    page.get_by_role("link", name="İhaleli Batak").click()
    page.get_by_role("button", name="BAŞLA").click()
    expect(page.locator("button[data-card]")).to_have_count(13)
    cards = hand_of(page)

    page.goto("/")
    choose_from_menu(page, "Üye ol")
    submit(page, username="Işıl Çınar", password1="kısa")
    expect(page.get_by_text("Şifre en az 8 karakter olmalı.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Şifre").fill(PASSWORD)
    page.get_by_role("button", name="Göster").click()
    expect(page.get_by_label("Şifre")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Üye ol").dblclick()
    page.get_by_role("link", name="Masaya dön").click()
    expect(page.get_by_text("Işıl Çınar").first).to_be_attached()
    assert hand_of(page) == cards

    page.goto("/accounts/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Verilerimi indir").click()
    assert len(json.loads(download.value.path().read_bytes())["matches"]) == 1

    choose_from_menu(page, "Çıkış yap")
    expect(page.get_by_text("Çıkış yaptın.")).to_be_visible()
    page.get_by_role("button", name="English").click()
    page.get_by_role("link", name="Log in").click()
    submit(page, login="IŞIL ÇINAR", password=PASSWORD)
    expect(page.get_by_text("Welcome, Işıl Çınar.")).to_be_visible()


def test_a_reset_link_is_printed_on_the_console(site, new_page):
    page = new_page()
    log_in(site, page, "Unutkan", email="unutkan@example.com")
    page.context.clear_cookies()
    page.goto("/accounts/login/")
    page.get_by_role("link", name="Şifremi unuttum").click()
    submit(page, email="unutkan@example.com")
    page.wait_for_url("**/reset/done/")
    link = wait_for(lambda: re.search(r"http\S+/reset/key/\S+", site.log.read_text()), "a mail", 60)
    page.goto(link[0])
    submit(page, password1="yeni-bir-sifre-7", password2="yeni-bir-sifre-7")
    expect(page.get_by_text("Hoş geldin, Unutkan.")).to_be_visible()


def test_logging_out_takes_the_cards_from_another_tab(site, new_page):
    table = new_page()
    log_in(site, table, "İki Sekme")
    open_table(table, seat(site, ["İki Sekme"], turn_seconds=None))
    expect(table.locator("button[data-card]")).to_have_count(13)
    home = table.context.new_page()
    home.goto("/")
    choose_from_menu(home, "Çıkış yap")
    expect(table.locator("button[data-card]")).to_have_count(0)


def test_pages_of_strangers_and_of_long_names_are_accessible_and_fit(site, new_page):
    """What test_fit.py's walk through every route does not come upon."""
    page = new_page(phone=True, viewport={"width": 360, "height": 640})
    check_pages(
        page,
        "/",
        "/rules/yanik/",
        "/accounts/password/reset/key/1-stale/",
        "/no-such-page/",
        "/offline/",
    )
    name = "W" * 20
    log_in(site, page, name)
    site.run(f"""
        from accounts.models import Block, User
        from accounts.notices import notify
        from games.matches import control
        from tests.tables import account, table
        user, other = User.objects.get(username={name!r}), account("Geveze Rakip")
        control.abandon(table(user, other, rated=True).pk)
        Block.objects.create(user=user, blocked=other)
        notify(user.pk, "Lobby", "/lobby/")
    """)
    seat(site, [name, "Geveze Rakip"], finished=True, rated=True)
    check_pages(
        page,
        "/me/",
        f"/players/{name}/points/batak/",
        "/leaderboard/batak/",
        "/accounts/",
        "/accounts/notices/",
    )


def test_the_installed_site_has_an_offline_page_and_keeps_no_other(new_page, tmp_path):
    own = Site(tmp_path).start()
    try:
        page = new_page(service_workers="allow", base_url=own.url)
        page.goto("/")
        wait_for(
            lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the service worker", 60
        )
        page.goto("/lobby/")
        kept = page.evaluate("""async () => {
            const requests = await (await caches.open("offline")).keys();
            return requests.map(({ url }) => new URL(url).pathname);
        }""")
        assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]
    finally:
        # With Playwright's offline mode, the service worker sometimes still reaches the site.
        own.kill()
    page.goto("/leaderboard/batak/")
    expect(page.get_by_role("heading", name="Bağlantı yok")).to_be_visible()
