"""What an open page asks of the site by itself: live.js, htmx's triggers, follow.js, lobby.js."""

import asyncio
import contextlib
import html
import json
import math
import random
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import aiohttp

from tools.players.browser import NETWORK_ERRORS, Answer, Browser

PING_SECONDS = 15
SILENCE_SECONDS = 4
COMING_SECONDS = 8
LEAVING_SECONDS = 2
SHUT, TOO_MANY = 4401, 4429
POLL_SECONDS, MOST_POLL_SECONDS = 2, 8
LOBBY_POLL_SECONDS = 120

_SOCKET = re.compile(r'ws-connect="([^"]+)')
_RENDERED = re.compile(r'data-rendered="([\d.]+)')
_TRIGGERED = re.compile(r'hx-get="([^"]+)"[^>]*? hx-trigger="([^"]+)"')
_FOLLOWED = re.compile(r'data-follow="(\d+)" data-spread="(\d+)" hx-get="([^"]+)"[^>]*')
_SEEN = re.compile(r'"X-Seen": "([^"]+)"')
_SEED_FORM = re.compile(r'hx-post="([^"]+)" hx-trigger="seeded"')
_COMMITMENT = re.compile(r'data-seed="(\w+)"')
_AWAITED = re.compile(r'href="([^"]+)" data-awaited')
_LISTED = re.compile(r'data-key="(\w{10})"')

Frame = dict[str, Any]
T = TypeVar("T")


def jittered(seconds: float) -> float:
    return seconds * random.uniform(0.5, 1.5)


def back_off(failures: int, first: float, most: float) -> float:
    return jittered(min(first * 2 ** min(failures, 10), most))


async def within(seconds: float, awaited: Awaitable[T]) -> T | None:
    """Not `wait_for`, which can swallow a cancellation, and so keep a closed page running."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await awaited
    return None


class Page:
    def __init__(self, browser: Browser, answer: Answer) -> None:
        self.browser, self.html = browser, answer.text
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self.coming_until = 0.0
        self.caught_up_at: float | None = None
        self.listeners: dict[str, list[Callable[[Frame], object]]] = defaultdict(list)
        self.listed: set[str] = set()
        # The latest HTML of the part that follows a tournament.
        self.followed = self.html
        self._going_to, self._leaving_at = "", -math.inf
        self._tasks = asyncio.TaskGroup()
        self._seeds: dict[str, str] = defaultdict(lambda: secrets.token_hex(16))

    async def run(self) -> None:
        async with self._tasks:
            self.begin()
            if address := _SOCKET.search(self.html):
                self.start(self._poll_while_down())
                await self._stay_connected(address[1])

    def begin(self) -> None:
        for address, triggers in _TRIGGERED.findall(self.html):
            for trigger in triggers.split(", "):
                self._set_trigger(html.unescape(address), trigger.split())
        self._react_to(self.html)
        if part := _FOLLOWED.search(self.html):
            self.start(self._follow(part))
        if "/rooms/lobby." in self.html:
            self.listeners["listing"].append(self._relist)
            self.start(self._poll_lobby())

    def show(self, regions: str) -> None:
        """HTML from the socket."""

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        """It ends with the page."""
        try:
            self._tasks.create_task(work)
        except RuntimeError:
            # The page is closing.
            work.close()

    def fire(self, event: str, frame: Frame | None = None) -> None:
        for listener in self.listeners[event]:
            listener(frame or {})

    async def send(self, message: Frame) -> bool:
        if self.socket is None:
            return False
        with contextlib.suppress(*NETWORK_ERRORS):
            await self.socket.send_str(json.dumps(message))
        return True

    async def ask(self, method: str, path: str, seen: str = "", **options: Any) -> Answer | None:
        """As htmx does. None if no answer came."""
        headers = {"HX-Request": "true", "X-CSRFToken": self.browser.token}
        try:
            more = {"X-Seen": seen} if seen else {}
            return await self.browser.fetch(method, path, headers=headers | more, **options)
        except NETWORK_ERRORS:
            self.browser.statuses["no answer"] += 1
            return None

    def cut(self) -> None:
        """Without a closing handshake, as a phone in a lift does."""
        if self.socket and (line := self.socket.get_extra_info("socket")):
            with contextlib.suppress(OSError):
                line.shutdown(2)

    async def _stay_connected(self, address: str) -> None:
        self._heard_at = float(found[1]) if (found := _RENDERED.search(self.html)) else 0
        self._failures = 0
        while True:
            code, self.coming_until = None, time.monotonic() + COMING_SECONDS * (self._failures < 2)
            with contextlib.suppress(*NETWORK_ERRORS):
                socket = await self.browser.socket(f"{address}?since={self._heard_at}")
                try:
                    self.socket = socket
                    await self._listen(socket)
                    code = socket.close_code
                finally:
                    self.socket = self.caught_up_at = None
                    await socket.close(code=1001)
            if code == SHUT and " data-quiet" not in self.html:
                await asyncio.sleep(1)
                self.browser.go(self.browser.path)
                return
            self.coming_until = 0
            self.fire("down")
            await asyncio.sleep(15 if code == TOO_MANY else back_off(self._failures, 0.5, 4))
            self._failures += 1

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            try:
                message = await socket.receive(PING_SECONDS)
            except TimeoutError:
                await self.send({"ping": True})
                message = await socket.receive(SILENCE_SECONDS)
            if message.type != aiohttp.WSMsgType.TEXT:
                return
            if self.caught_up_at:
                self._heard_at = time.time()
            if message.data.startswith("{"):
                self._hear(json.loads(message.data))
            else:
                self.show(message.data)

    def _hear(self, frame: Frame) -> None:
        if "missed" in frame:
            self.caught_up_at, self._failures = time.time(), 0
            if frame["missed"]:
                self.fire("missed")
        if "poke" in frame:
            self.fire(frame["poke"], frame)
        elif path := frame.get("goto") or frame.get("call"):
            self._leaving_at = time.monotonic()
            self.start(self._go_to(path, frame.get("after", 0)))
        elif "now" not in frame:
            self.fire("answer", frame)

    async def _go_to(self, path: str, after: float = 0) -> None:
        await asyncio.sleep(after)
        if path not in (self.browser.path, self._going_to) and " data-quiet" not in self.html:
            self._going_to = path
            self.browser.go(path)

    def _set_trigger(self, address: str, trigger: list[str]) -> None:
        async def refetch(every: float = 0) -> None:
            while True:
                await asyncio.sleep(every)
                if (answer := await self.ask("GET", address)) and answer.status == 200:
                    self._react_to(answer.text)
                if not every:
                    return

        if trigger[0] == "load":
            self.start(refetch())
        elif trigger[0] == "every":
            self.start(refetch(float(trigger[1].removesuffix("s"))))
        else:
            self.listeners[trigger[0].removeprefix("live:")].append(lambda _: self.start(refetch()))

    def _react_to(self, text: str) -> None:
        if 'id="waiting"' in text:
            self.listed = set(_LISTED.findall(text))
        if (form := _SEED_FORM.search(text)) and (commitment := _COMMITMENT.search(text)):
            self.start(self.ask("POST", form[1], data={"seed": self._seeds[commitment[1]]}))
        if link := _AWAITED.search(text):
            self.start(self._go_to(link[1]))

    async def _follow(self, part: re.Match[str]) -> None:
        poked, asked_at = asyncio.Event(), time.monotonic()
        for news in ("tournament", "missed", "over"):
            self.listeners[news].append(lambda _: poked.set())
        while True:
            period, spread = int(part[1]) / 1000, int(part[2]) / 1000
            await within(period, poked.wait())
            await asyncio.sleep(
                max(random.uniform(0, spread), asked_at + spread - time.monotonic())
            )
            poked.clear()
            asked_at, seen = time.monotonic(), _SEEN.search(part[0])
            if asked_at <= self._leaving_at + spread + LEAVING_SECONDS:
                continue
            answer = await self.ask("GET", html.unescape(part[3]), seen[1] if seen else "")
            if answer and answer.status == 200:
                part = _FOLLOWED.search(answer.text) or part
                self.followed = answer.text
                self._react_to(answer.text)

    def _relist(self, frame: Frame) -> None:
        wanted = {key for keys in frame["lists"].values() for key in keys}
        if wanted <= self.listed | frame["cards"].keys():
            self.listed = wanted
        else:
            self.fire("refresh")

    async def _poll_lobby(self) -> None:
        while True:
            await asyncio.sleep(LOBBY_POLL_SECONDS)
            self.fire("refresh")

    async def _poll_while_down(self) -> None:
        looks = 0
        while True:
            await asyncio.sleep(back_off(looks, POLL_SECONDS, MOST_POLL_SECONDS))
            if self.socket is None and looks and time.monotonic() > self.coming_until:
                self.fire("poll")
            looks = looks + 1 if self.socket is None else 0
