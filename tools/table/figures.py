"""What a first visit and a move send to one seat, and what a move costs to render."""

from statistics import median, quantiles

from playwright.sync_api import Browser, Request

from games.rules import GAMES
from tools.driver.chromium import PHONE
from tools.driver.playing import play_match, sit_down
from tools.driver.site import Site

HANDS = 3


def measure(site: Site, browser: Browser) -> None:
    for game in GAMES:
        visit, pushes = _traffic(site, browser, game)
        cost = site.run(f"from tools.table.rendering import cost; answer = cost({game!r})")
        print(
            f"{game}: first visit {visit / 1000:.0f} KB;"
            f" push median {median(pushes) / 1000:.1f} KB,"
            f" 95th percentile {quantiles(pushes, n=20)[-1] / 1000:.1f} KB, of {len(pushes)};"
            f" rendering {cost * 1000:.2f} ms a seat a move"
        )


def _traffic(site: Site, browser: Browser, game: str) -> tuple[int, list[int]]:
    """Bytes of a visit with an empty cache, the socket's first table included, and of each push."""
    page = browser.new_page(base_url=site.url, reduced_motion="reduce", **PHONE)
    requests: list[Request] = []
    frames: list[str] = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.on("websocket", lambda ws: ws.on("framereceived", lambda text: frames.append(str(text))))
    sit_down(site, page, f"Oyuncu_{game}", game=game, hands=HANDS)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    fetched = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    play_match(page)
    whole, *pushes = (len(frame.encode()) for frame in frames if frame.startswith("<"))
    page.close()
    return fetched + whole, pushes
