"""The pictures in docs/images."""

from typing import Any

from playwright.sync_api import Browser, Page

from tools.driver.chromium import DESKTOP, PHONE
from tools.driver.playing import card, play_match, sit_down, sort
from tools.driver.site import Site
from tools.stack.servers import ROOT

IMAGES = ROOT / "docs" / "images"
BATAK = {"cards": "4S 9S KS AS 3H QH AH 4C 8C JC 6D TD KD", "trick": "5H 9H JH"}
YANIK = {
    "cards": "6C 7C 8C QD QC QH 8H 4S 3D JK",
    "melds": ["4H 5H 6H 7H", "9D TD JD QD", "5S JK 7S", "KS KH KC", "2S 2D 2C", "TS JS QS"],
    "opened": "series",
    "carried": [42, 67, 18, 55],
    "thrown": "4C AC 7D TH 9H JC 3C AD",
}


def retake(site: Site, browser: Browser) -> None:
    def new_page(**screen: Any) -> Page:
        return browser.new_page(base_url=site.url, reduced_motion="reduce", **PHONE | screen)

    def save(page: Page, name: str) -> None:
        page.wait_for_load_state("networkidle")
        page.screenshot(path=IMAGES / f"{name}.jpg", quality=85)

    home = new_page(device_scale_factor=1.5)
    home.goto("/")
    save(home, "home-phone")

    batak = new_page(device_scale_factor=1.5)
    sit_down(site, batak, "Misafir", BATAK, game="batak", hands=11, kind="quick")
    save(batak, "batak-phone")

    for name, player, screen in (
        ("yanik-phone", "Oyuncu", {"device_scale_factor": 1.5}),
        ("yanik-desktop", "Konuk", DESKTOP | {"is_mobile": False}),
    ):
        yanik = new_page(**screen)
        sit_down(site, yanik, player, YANIK, game="yanik", hands=11, kind="quick")
        sort(yanik, "Seri Diz")
        card(yanik, "8H").click()
        save(yanik, name)

    yazboz = new_page(device_scale_factor=1.5)
    sit_down(site, yazboz, "Yazıcı", game="yanik", hands=4, kind="quick")
    play_match(yazboz)
    yazboz.wait_for_selector("[data-match-over]")
    save(yazboz, "yazboz-phone")
