import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_name_is_reported_removed_and_chosen_again(site, new_page):
    site.run("from tests.disputes import court; answer = court.moderator('AdHakemi').pk")
    holder, visitor, hakem = new_page(phone=True), new_page(phone=True), new_page()
    log_in(site, holder, "Ayıp Ad")
    log_in(site, hakem, "AdHakemi")

    visitor.goto("/players/Ayıp Ad/")
    visitor.get_by_role("link", name="Adına itiraz et").click()
    assert_accessible(visitor)
    visitor.get_by_label("Sorun nedir?").fill("Hakaret içeriyor.")
    press(visitor, "Gönder")
    expect(visitor.locator("[data-case-state=open]")).to_be_visible()

    hakem.goto("/admin/disputes/case/?q=ayip")
    hakem.locator("#result_list tbody th a").click()
    hakem.get_by_label("Adı kaldır").check()
    hakem.get_by_label("Gerekçe").fill("Hakaret.")
    press(hakem, "Etkisini göster")
    hakem.locator("button[value=confirm]").click()
    expect(hakem.locator("[data-case-state=ruled]")).to_be_visible()

    holder.goto("/accounts/notices/")
    holder.get_by_role("link", name="Hakem adını kaldırdı").click()
    holder.get_by_role("link", name="Adını değiştir").click()
    assert_accessible(holder)
    holder.get_by_label("Yeni ad").fill("Güzel Ad")
    holder.get_by_label("Şifre", exact=True).fill(
        site.run("from tests.tables import PASSWORD as answer")
    )
    press(holder, "Adı kaydet")
    expect(holder.locator("main")).to_contain_text("Güzel Ad")
