"""Playing a seat through its page, as a person would."""

import time
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Locator, Page

from games.rules.yanik.values import CARD_VALUE
from tools.driver.site import Site

STATE = """() => ({
    over: !!document.querySelector("[data-match-over]"),
    ...document.getElementById("status").dataset,
})"""
# Playwright's own waits back off to half a second between looks, which adds up over a match.
UNTIL = """async (selector) => {
    for (let looks = 0; !document.querySelector(selector); looks++) {
        if (looks > 6000) throw new Error(`waited in vain for ${selector}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""
SETTLED = "#table:not(:has(.leaving, .pressed))"


def open_table(page: Page, code: str) -> None:
    """Returns once the socket has sent the table."""
    page.add_init_script(
        'addEventListener("table:update", () => (document.body.dataset.pushed = ""))'
    )
    page.goto(f"/table/{code}/")
    page.wait_for_selector("body[data-pushed]", state="attached")


def sit_down(
    site: Site, page: Page, name: str, position: dict[str, Any] | None = None, **terms: Any
) -> str:
    """A new account at seat 0 of a new match against three bots. Returns the match's code.

    `position` holds the arguments of the game's function in positions.py.
    """
    code, session = site.run(f"""
        from tools.driver.positions import seat_someone
        answer = seat_someone({name!r}, {position!r}, **{terms!r})
    """)
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    open_table(page, code)
    return code


def state_of(page: Page) -> dict[str, Any]:
    return page.evaluate(STATE)


def await_turn(page: Page) -> None:
    page.evaluate(UNTIL, "#status[data-mine], [data-match-over]")


def hand_of(page: Page) -> list[str]:
    """The viewer's own cards from left to right."""
    return page.eval_on_selector_all("#hand [data-card]", "all => all.map(c => c.dataset.card)")


def card(page: Page, face: str) -> Locator:
    return page.locator(f'button[data-card="{face}"]').first


def click_card(locator: Locator) -> None:
    """On its corner, which no neighbour covers."""
    locator.click(position={"x": 12, "y": 16})


def moved(page: Page, action: Callable[[], object]) -> None:
    """Does `action`, and waits for the table to change."""
    version = state_of(page)["version"]
    action()
    _await_change(page, version)


def _await_change(page: Page, version: str) -> None:
    page.evaluate(UNTIL, f'{SETTLED} #status:not([data-version="{version}"])')


def sort(page: Page, label: str) -> None:
    page.get_by_text(label, exact=True).click()
    page.evaluate(UNTIL, SETTLED)


def _bid(page: Page) -> None:
    """Passes or, where nobody may, says two tricks."""
    moved(page, page.locator("#pass, #bid_2").click)


def _bury(page: Page) -> None:
    for face in hand_of(page)[-4:]:
        click_card(card(page, face))
    moved(page, page.locator("#bury").click)


def _name_trump(page: Page) -> None:
    moved(page, page.get_by_role("button", name="Kupa", exact=True).click)


def _play(page: Page) -> None:
    moved(page, lambda: click_card(page.locator("button[data-card]:enabled").first))


def _draw(page: Page) -> None:
    moved(page, page.locator("#draw").click)


def _discard(page: Page, just_opened: bool) -> None:
    """The dearest card: after opening always, for the limit; else of the loose and safe ones."""
    marks = "all => all.map(c => [c.dataset.card, !c.matches('[data-foul], .melded')])"
    held = page.eval_on_selector_all("button[data-card]", marks)
    face, _ = max(held, key=lambda each: (just_opened or each[1], CARD_VALUE[each[0]]))
    click_card(card(page, face))
    page.locator("#discard").click()
    if page.locator("#question").is_visible():
        page.get_by_role("button", name="Yine de yap").click()


def _lay(page: Page) -> None:
    sort(page, "Seri Diz")
    opens = page.locator("#auto_series.primary").count() > 0 and "JK" not in hand_of(page)
    if opens:
        moved(page, page.get_by_text("Otomatik Seri Aç").click)
    moved(page, lambda: _discard(page, opens))


TURNS = {
    "auction": _bid,
    "trump": _name_trump,
    "bury": _bury,
    "play": _play,
    "draw": _draw,
    "lay": _lay,
}


def play_turn(page: Page) -> dict[str, Any]:
    """Makes the next move if it is this page's turn. Returns the state that it found."""
    state = state_of(page)
    if "mine" in state:
        TURNS[state["phase"]](page)
    return state


def play_match(*pages: Page, seconds: float = 300) -> None:
    """Plays every page's turns until all of them show the result."""
    give_up = time.monotonic() + seconds
    while pages:
        assert time.monotonic() < give_up, "the match did not end"
        states = {page: play_turn(page) for page in pages}
        pages = tuple(page for page in pages if not states[page]["over"])
        if len(pages) == 1:
            await_turn(pages[0])
        elif pages:
            behind = min(pages, key=lambda page: int(states[page]["version"]))
            _await_change(behind, states[behind]["version"])
