"""A browser as the site sees it: cookies, a cache, six connections, and a page's files.

tests/browser/test_load_client.py holds its requests to Chromium's.
"""

import asyncio
import html
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol
from urllib.parse import urljoin

import aiohttp

CONNECTIONS = 6
RELOAD_SECONDS = (1, 3)
NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError, OSError)

_NEEDED = re.compile(r'<(?:script [^>]*?src|img src|use href|link rel="stylesheet" href)="([^"#]+)')
_LATER = re.compile(r'<link rel="(?:modulepreload|prefetch|icon|manifest)" href="([^"]+)')
_WORKER = re.compile(r'data-worker="([^"]+)')
_NAMED_IN_FILE = re.compile(r'^import [^"]*"([^"]+)"|url\("(?!data:)([^"]+)"\)', re.MULTILINE)
_KEPT_BY_WORKER = re.compile(r'"(/[^"]+)"')
_MAX_AGE = re.compile(r"max-age=(\d+)")
_TOKEN = re.compile(r'"X-CSRFToken": "(\w+)"')


class Answer(NamedTuple):
    status: int
    text: str
    path: str
    headers: Any

    @property
    def busy_for(self) -> float:
        return float(self.headers["Retry-After"]) if "X-Busy" in self.headers else 0


class Scripts(Protocol):
    async def run(self) -> None: ...


class Browser:
    def __init__(
        self, ports: Sequence[int], scripts: Callable[["Browser", Answer], Scripts], session: str
    ) -> None:
        self.ports, self.scripts = random.sample(ports, len(ports)), scripts
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, limit_per_host=CONNECTIONS + 1),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            cookies={"sessionid": session} if session else None,
            timeout=aiohttp.ClientTimeout(total=75),
        )
        # By address: until when it is fresh, and the files that it names.
        self.cache: dict[str, tuple[float, list[str]]] = {}
        self.requests: Counter[tuple[str, str]] = Counter()
        self.statuses: Counter[int | str] = Counter()
        self.path = self.token = ""
        self.loaded = asyncio.Event()
        self.crashes: list[BaseException] = []
        self._loading: asyncio.Task[None] | None = None
        self._showing: asyncio.Task[None] | None = None

    @property
    def errors(self) -> int:
        """Server errors other than a busy page, and faults of this client itself."""
        failed = (n for status, n in self.statuses.items() if status in range(500, 600))
        return sum(failed) + len(self.crashes)

    def go(self, path: str, form: dict[str, str] | None = None) -> None:
        """The present page lives on until the next one has come."""
        self.loaded.clear()
        if self._loading:
            self._loading.cancel()
        self._loading = self._start(self._navigate(path, form))

    async def visit(self, path: str, form: dict[str, str] | None = None) -> None:
        self.go(path, form)
        await self.loaded.wait()

    async def close(self) -> None:
        # A page that is being closed may still start the next one.
        while tasks := [t for t in (self._loading, self._showing) if t and not t.done()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
        await self.http.close()

    async def fetch(self, method: str, path: str, **options: Any) -> Answer:
        """Asks again while the site is busy. Raises one of `NETWORK_ERRORS`."""
        while (answer := await self._ask(method, path, **options)).busy_for:
            await asyncio.sleep(answer.busy_for)
        return answer

    async def socket(self, path: str) -> aiohttp.ClientWebSocketResponse:
        self.requests["SOCKET", path] += 1
        *others, last = random.sample(self.ports, len(self.ports))
        for port in others:
            try:
                return await self._dial(port, path)
            except aiohttp.ClientConnectorError:
                continue
        return await self._dial(last, path)

    async def _dial(self, port: int, path: str) -> aiohttp.ClientWebSocketResponse:
        origin = f"http://127.0.0.1:{port}"
        return await self.http.ws_connect(origin + path, origin=origin)

    async def _ask(
        self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> Answer:
        self.requests[method, path] += 1
        for tries_left in reversed(range(len(self.ports))):
            origin = f"http://127.0.0.1:{self.ports[0]}"
            sent = (headers or {}) | ({"Origin": origin} if method == "POST" else {})
            try:
                async with self.http.request(method, origin + path, headers=sent, **options) as got:
                    text = (await got.read()).decode(errors="replace")
                break
            except aiohttp.ClientConnectorError:
                # As a proxy does when a daphne is down.
                self.ports.append(self.ports.pop(0))
                if not tries_left:
                    raise
        answer = Answer(got.status, text, got.url.path_qs, got.headers)
        self.statuses["busy" if answer.busy_for else got.status] += 1
        return answer

    async def _navigate(self, path: str, form: dict[str, str] | None) -> None:
        """A person reloads a page that failed, whole or in part."""
        data = form and form | {"csrfmiddlewaretoken": self.token, "press": self.token[:20]}
        while True:
            try:
                page = await self.fetch("POST" if data else "GET", path, data=data)
                if page.status < 500:
                    if self._showing:
                        self._showing.cancel()
                    self.path, path, data = page.path, page.path, None
                    await self._load_files(_NEEDED.findall(page.text))
                    break
            except NETWORK_ERRORS:
                self.statuses["no answer"] += 1
            await asyncio.sleep(random.uniform(*RELOAD_SECONDS))
        self.token = found[1] if (found := _TOKEN.search(page.text)) else ""
        self._showing = self._start(self.scripts(self, page).run())
        try:
            await self._load_files(_LATER.findall(page.text) + _WORKER.findall(page.text))
        except NETWORK_ERRORS:
            self.statuses["no answer"] += 1
        self.loaded.set()

    async def _load_files(self, paths: Iterable[str]) -> None:
        seen: set[str] = set()
        wanted = set(paths)
        while wanted:
            now = time.monotonic()
            missing = [path for path in wanted if self.cache.get(path, (0,))[0] <= now]
            await asyncio.gather(*map(self._load_file, missing))
            seen |= wanted
            wanted = {named for path in wanted for named in self.cache[path][1]} - seen

    async def _load_file(self, path: str) -> None:
        answer = await self.fetch("GET", html.unescape(path))
        named = []
        if path.endswith("service-worker.js"):
            # What it keeps is fetched once, as it is installed.
            kept = _KEPT_BY_WORKER.findall(answer.text)
            await self._load_files([] if path in self.cache else kept)
        elif path.endswith((".js", ".css")) and "/django_htmx/" not in path:
            named = [urljoin(path, a or b) for a, b in _NAMED_IN_FILE.findall(answer.text)]
        age = _MAX_AGE.search(answer.headers.get("Cache-Control", ""))
        self.cache[path] = time.monotonic() + (int(age[1]) if age else 0), named

    def _start(self, work: Any) -> asyncio.Task[None]:
        def note_crash(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                print(f"  error in a client at {self.path}: {error!r}", flush=True)
                self.crashes.append(error)
                self.loaded.set()

        task = asyncio.create_task(work)
        task.add_done_callback(note_crash)
        return task
