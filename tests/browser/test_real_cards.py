"""A night of 23, on the secretary's phone."""

import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in
from tests.browser.test_yazboz import type_hand

pytestmark = pytest.mark.browser

FIRST_NAMES = ("Ayşe", "İlker", "Işıl", "Ömer", "Çağla", "Şule")
SURNAMES = ("Örnek", "Deneme", "Misal", "Numune")


def write_members(path):
    book = Workbook()
    for row in (["Örnek Kulüp üye listesi"], [], ["No", "Ad", "Soyad", "Telefon"]):
        book.active.append(row)
    for at in range(23):
        book.active.append([at + 1, FIRST_NAMES[at % 6], SURNAMES[at // 6], "0500 000 00 00"])
    book.save(path)
    return path


def type_totals(page, totals):
    for field, total in zip(page.locator(".score input").all(), totals, strict=True):
        field.fill(str(total))
    page.locator("#save").click()


def type_the_tables_still_out(page, count):
    for left in range(count, 0, -1):
        out = page.locator("#step-results .chips a")
        expect(out).to_have_count(left)
        out.first.click()
        type_totals(page, (40 + left, 21, 12, -8))


def printed(page, sheet):
    """A click returns before the next page has loaded, and that would print blank."""
    page.wait_for_url(f"**/{sheet}/")
    return page.pdf(prefer_css_page_size=True)


def test_a_night_goes_from_an_excel_file_to_the_printed_podium(site, new_page, tmp_path):
    page = new_page(phone=True)
    log_in(site, page, "Gece Sekreteri")
    page.goto("/tournaments/")
    page.get_by_role("link", name="Gerçek kâğıtla turnuva düzenle").click()
    for field, value in {"name": "Örnek Salı Gecesi", "rounds": "2", "hands": "1"}.items():
        page.locator(f"[name={field}]").fill(value)
    page.locator("[name=game]").select_option("batak")
    page.locator("[name=name]").press("Enter")
    page.locator("#add-list-first").click()
    page.locator("[type=file]").set_input_files(write_members(tmp_path / "üyeler.xlsx"))
    page.locator("[name=step]").click()
    page.get_by_role("button", name="Kaydet").first.click()
    page.locator("#check-in-all").click()
    expect(page.locator("#step-draw")).to_contain_text("23")
    page.locator("#draw").dblclick()

    # The three with a bye and the latecomer make a sixth table.
    page.locator("#tab-people").click()
    page.locator("#new-name").fill("Geç Kalan")
    page.locator("#new-name").press("Enter")
    expect(page.locator("body")).to_contain_text(re.compile(r"Geç Kalan eklendi.*6"))
    desk = page.url.split("?")[0]
    page.locator("#print-slips").click()
    assert printed(page, "slips").count(b"/Type /Page\n") == 3
    page.goto(desk)
    page.locator("#start").click()

    table = new_page(phone=True)
    page.locator("#step-results .chips a").first.click()
    table.goto(page.locator("#open-pad").get_attribute("href"))
    page.goto(desk)
    type_hand(table, 0, 7, 7, 3, 2)
    table.get_by_role("button", name="Sonucu gönder").click()
    page.get_by_role("button", name="Sonucu onayla").click()
    type_the_tables_still_out(page, 5)

    page.locator("#draw").click()
    page.locator("#tab-people").click()
    page.get_by_role("link", name="Ayşe Örnek").click()
    page.locator("#substitute-name").fill("Yedek Oyuncu")
    page.locator("#substitute").click()
    expect(page.locator("#room-tables")).to_contain_text("Yedek Oyuncu")
    assert_accessible(page)
    page.locator("#start").click()
    type_the_tables_still_out(page, 6)

    page.goto(f"{desk}?tab=tables&round=2")
    page.get_by_role("link", name="Sonucu düzelt").first.click()
    page.locator("#id_reason").fill("Fiş yanlış okunmuş")
    type_totals(page, (-8, 21, 12, 46))
    table.goto(desk.removesuffix("desk/"))
    expect(table.locator("body")).to_contain_text("Fiş yanlış okunmuş")
    winner = site.run("""
        from tournaments.models import Entrant
        answer = Entrant.objects.get(tournament__name="Örnek Salı Gecesi", trophy=1).name
    """)
    page.locator("#print-podium").click()
    expect(page.locator("main")).to_contain_text(winner)
    assert printed(page, "podium").startswith(b"%PDF")
