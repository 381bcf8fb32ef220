import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in

pytestmark = pytest.mark.browser


def test_a_secretary_goes_from_a_list_of_names_to_a_champion_on_a_phone(site, new_page):
    page = new_page(phone=True, viewport={"width": 360, "height": 640})
    log_in(site, page, "Kulüp Sekreteri")

    def press(name, role="button"):
        page.get_by_role(role, name=name).first.click()

    page.goto("/clubs/new/")
    page.get_by_label("Kulübün adı").fill("Çınaraltı")
    press("Kulübü kur")
    club = page.url
    press("Üyeleri ekle", "link")
    page.locator("#list-text").fill("Ayşe Kaya\nIşık Er\nİlker Öz")
    page.locator("[name=step]").click()
    press("Kaydet")
    page.goto(club)
    press("Sezon aç", "link")
    page.get_by_label("Sezonun adı").fill("Kış Ligi")
    page.locator("[name=nights]").fill("1")
    press("Kaydet")
    season = page.url
    press("Sıradaki geceyi planla", "link")
    page.locator("[name=name]").fill("Çınaraltı gecesi")
    page.keyboard.press("Enter")
    page.locator("#pick").click()
    press("Herkes")
    expect(page.locator("#enter")).to_contain_text("(4)")
    page.locator("#enter").click()
    expect(page.get_by_text("4 üye turnuvaya yazıldı.")).to_be_visible()
    champion = site.run("""
        from random import Random
        from tournaments.models import Tournament
        from tournaments.rehearsal import real_cards
        night = Tournament.objects.get(name="Çınaraltı gecesi")
        real_cards.play(night, None, Random(1))
        answer = night.entrants.get(trophy=1).name
    """)

    page.goto(season)
    expect(page.locator(".champion")).to_contain_text(champion)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert len({link.bounding_box()["y"] for link in page.locator(".site-nav > a").all()}) == 1
