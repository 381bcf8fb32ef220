"""Someone with only HTTP and a socket, who plays a quick match from the page to the result."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import httpx

from tools.players.table import Table
from tools.players.wire import Ticket


def browser(port, tls=None):
    url = f"{'https' if tls else 'http'}://127.0.0.1:{port}"
    options = {"trust_env": False, "timeout": 60, "follow_redirects": True}
    return httpx.Client(base_url=url, headers={"Origin": url}, verify=tls or True, **options)


def play_quick_match(web, game, tls=None):
    """Returns the table's page as it is afterwards."""
    web.get(f"/play/{game}/").raise_for_status()
    form = {"csrfmiddlewaretoken": web.cookies["csrftoken"], "hands": 1, "level": "orta"}
    page = web.post(f"/play/{game}/", data=form).raise_for_status()
    for asset in assets_of(page):
        web.get(asset).raise_for_status()
    ticket = Ticket(page.url.path.split("/")[2], game, web.cookies["sessionid"])

    async def play():
        table = await Table.open([ticket], [web.base_url.port], tls)
        while await table.move() is not None:
            pass
        await table.close()

    in_own_loop(play())
    return web.get(page.url).raise_for_status()


def in_own_loop(coroutine):
    # In a thread, so that this thread's event loop stays as other tests left it.
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


def send(web, table, message):
    """One message to the table at this path, without a socket."""
    page = web.get(table).raise_for_status()
    version = int(re.search(r'data-version="(\d+)"', page.text)[1])
    token = {"X-CSRFToken": web.cookies["csrftoken"]}
    return web.post(f"{table}act/", json={"version": version, **message}, headers=token).json()


def assets_of(page):
    assets = set(re.findall(r'"(/static/[^"]+)"', page.text))
    assert assets
    return assets
