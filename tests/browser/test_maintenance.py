import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in, seat
from tools.stack import MANAGE

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def _leave_the_site_open(site):
    yield
    site.run("from kagitoyna.maintenance import notice; notice.end()")


def test_the_notice_comes_and_goes_and_what_waited_starts(site, new_page):
    table, quick, room, admin = new_page(phone=True), new_page(), new_page(), new_page()
    log_in(site, table, "Bakımda Oynayan")
    table.goto(f"/table/{seat(site, ['Bakımda Oynayan'], turn_seconds=None)}/")
    expect(table.locator("button[data-card]")).to_have_count(13)
    command = [*MANAGE, "maintenance", "on", "Çay molası", "--english", "Tea break"]
    subprocess.run(command, env=site.environment, check=True, capture_output=True)
    expect(table.get_by_text("Çay molası")).to_be_visible()
    expect(table.get_by_text("Tea break")).to_be_hidden()
    banner, felt = (table.locator(part).bounding_box() for part in ("#maintenance", ".felt"))
    assert banner["y"] + banner["height"] <= felt["y"]

    quick.goto("/play/yanik/")
    quick.get_by_role("button", name="BAŞLA").click()
    expect(quick.get_by_text("Bakımın bitmesi bekleniyor")).to_be_visible()
    assert_accessible(quick)
    log_in(site, room, "Bakımda Bekleyen")
    room.goto(
        site.run("""
            from accounts.models import User
            from games.rooms import seating
            host = User.objects.get(username="Bakımda Bekleyen")
            answer = seating.open_room(host, game="batak", private=True).get_absolute_url()
        """)
    )
    room.locator("#start").click()
    expect(room.get_by_text("Masa hazır.")).to_be_visible()

    log_in(site, admin, "Bakımcı", is_staff=True, is_superuser=True)
    admin.goto("/admin/")
    admin.get_by_role("link", name="Bakım duyurusu").click()
    admin.get_by_role("button", name="Duyuruyu kaldır").click()
    expect(table.locator("#maintenance")).to_be_empty()
    for page in (quick, room):
        expect(page).to_have_url(re.compile("/table/"))
