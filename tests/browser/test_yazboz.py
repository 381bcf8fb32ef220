import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

AS_ON_PLAIN_HTTP = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;"


def type_hand(page, declarer, *numbers):
    page.locator("#add-line").click()
    page.locator(f"#declarer-{declarer}").check()
    for number in numbers:
        page.locator(f'.pad-keys.active [data-number="{number}"]').click()
    page.locator("[data-does=save]").click()


def test_two_phones_keep_a_sheet_through_a_lost_connection(new_page):
    first, second = new_page(phone=True), new_page(phone=True)
    first.add_init_script(AS_ON_PLAIN_HTTP)
    first.goto("/yazboz/")
    first.get_by_role("button", name="Yazbozu aç").click()
    second.goto(first.url)
    totals = second.locator(".pad-sheet tfoot b")

    type_hand(first, 0, 7, 7, 4, 3)
    expect(first.locator("#editor-fault")).to_contain_text("toplamı 14")
    first.locator("#tricks-1").fill("2")
    first.locator("[data-does=save]").click()
    expect(totals).to_have_text(["7", "2", "3", "1"])

    first.route("**/change/", lambda route: route.abort())
    type_hand(first, 1, 5, 4, 4, 5)
    type_hand(second, 2, 6, 1, 1, 10)
    expect(totals).to_have_text(["8", "3", "13", "2"])
    first.reload()
    expect(first.locator("#unsent")).to_contain_text("Bu telefonda")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    first.unroute("**/change/")
    expect(first.locator("#unsent .refused")).to_contain_text("1 – 1 – 10 – 1")
    first.route("**/change/", lose_the_answer, times=1)
    first.locator("[data-does=append]").click()
    expect(totals).to_have_text(["12", "−2", "18", "−3"])
    first.wait_for_function("() => !Object.keys(localStorage).join().includes('outbox')")
    expect(first.locator(".pad-sheet tbody tr")).to_have_count(3)
