import asyncio
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tools.driver.chromium import CHROMIUM, DESKTOP, FLAGS, PHONE
from tools.driver.site import Site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared by the tests of one process, so each uses names of its own."""
    running = Site(tmp_path_factory.mktemp("site")).start()
    yield running
    running.kill()
    assert "Traceback" not in running.log.read_text(), running.log.read_text()[-4000:]


# By module: Playwright keeps a loop running in this thread, and Django's ORM refuses to share it.
@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs Chromium on PATH (Debian: chromium-headless-shell)")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser profile of its own. A script error or a CSP report fails."""
    contexts, errors = [], []

    def open_page(phone=False, **options):
        defaults = {"base_url": site.url, "service_workers": "block"}
        contexts.append(browser.new_context(**defaults | (PHONE if phone else DESKTOP) | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda m: "Security Policy" in m.text and errors.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def call():
    """Runs a coroutine on a loop of its own, since Playwright has this thread's."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop, done = runner.get_loop(), asyncio.Event()

    def run():
        with runner:
            loop.run_until_complete(done.wait())

    (thread := threading.Thread(target=run)).start()
    yield lambda work: asyncio.run_coroutine_threadsafe(work, loop).result(120)
    loop.call_soon_threadsafe(done.set)
    thread.join()
