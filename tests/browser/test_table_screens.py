"""The table on each kind of screen, for a player and for a spectator."""

import math
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tools.driver.playing import open_table, sit_down
from tools.driver.positions import CROWDED

pytestmark = pytest.mark.browser

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (1440, 900)]
FULL_HAND = {"cards": "2S 9S AS 3H QH AH 4C 8C JC 5D 6D TD KD", "trick": "5H 9H JH"}

# What is off the screen or under something else, and whether anything scrolls.
OUT_OF_SIGHT = """() => {
    const parts = ".bar .tool, .fact, .name, .status, .played, .felt button";
    const hidden = [...document.querySelectorAll(parts)].filter((part) => {
        const { left, right, top, width, height } = part.getBoundingClientRect();
        if (width < 2 || !part.checkVisibility({ visibilityProperty: true })) return false;
        const [x, y] = [left + width / 2, top + height * (part.matches(".played") ? 0.25 : 0.5)];
        return left < 0 || right > innerWidth || !part.contains(document.elementFromPoint(x, y));
    });
    const page = document.scrollingElement;
    const scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
    return [...hidden, ...document.querySelectorAll(".overfull"), ...(scrolls ? [page] : [])]
        .map((part) => part.outerHTML.slice(0, 90));
}"""
NARROWEST_CARD = """() => Math.min(...[...document.querySelectorAll("[data-card]")].map((card) => {
    const { left, top, width } = card.getBoundingClientRect();
    const across = Array.from({ length: width }, (_, x) => left + x);
    return across.filter((x) => card.contains(document.elementFromPoint(x, top + 20))).length;
}))"""


def on_each_screen(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        yield width, height


@pytest.mark.parametrize(
    ("game", "position", "finger"), [("batak", FULL_HAND, 40), ("yanik", CROWDED, 34)]
)
def test_the_whole_table_fits_every_screen(site, new_page, game, position, finger):
    page, spectator = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    name = f"Abdurrahman_{game}"
    code = sit_down(site, page, name, position, game=game, hands=11, turn_seconds=120)
    for screen in on_each_screen(page):
        assert page.evaluate(OUT_OF_SIGHT) == [], screen
        assert page.evaluate(NARROWEST_CARD) >= finger, screen
    assert_accessible(page)

    open_table(spectator, code)
    expect(spectator.locator("#seat_0")).to_contain_text(name)
    expect(spectator.locator("[data-card]")).to_have_count(0)
    for screen in on_each_screen(spectator):
        assert spectator.evaluate(OUT_OF_SIGHT) == [], screen
    assert_accessible(spectator)


def to_a_deuteranope(colour):
    """Red and green merge into one channel; a rough model, good for comparing colours."""
    red, green, blue = ((int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour))
    merged = 0.29 * red + 0.71 * green
    return [255 * channel ** (1 / 2.2) for channel in (merged, merged, blue)]


def test_the_four_colour_deck_is_remembered_and_has_four_colours_for_everyone(site, new_page):
    page = new_page()
    code = sit_down(site, page, "Renkli", FULL_HAND)
    colours = """() => [...new Set(
        [...document.querySelectorAll("[data-card]")].map((card) => getComputedStyle(card).color)
    )]"""
    assert len(page.evaluate(colours)) == 2

    page.get_by_role("button", name="Menü").click()
    page.get_by_label("Dört renkli deste").check()
    open_table(page, code)
    seen = [to_a_deuteranope(colour) for colour in page.evaluate(colours)]
    assert len(seen) == 4
    assert min(math.dist(*two) for two in combinations(seen, 2)) > 90
