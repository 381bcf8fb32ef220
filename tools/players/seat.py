"""A person with a browser, and their table's page: outbox.js, and a move whenever it is due."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from tools.players.browser import Answer, Browser
from tools.players.page import Frame, Page, back_off, jittered, within
from tools.players.sight import Sight

ANSWER_SECONDS = 4
POLL_SECONDS, MOST_POLL_SECONDS = 2, 10
# None of these says that the move was unsound.
LATE_REFUSALS = ("stale", "match_over", "unavailable")

_TABLE = re.compile(r'data-code="(\w+)" data-act="([^"]+)"')
_GAME = re.compile(r'class="felt (\w+)')
_STANDINGS = re.compile(r'id="to-standings"[^>]* href="([^"]+)"')
_WAITING = re.compile(r'id="waiting-seat"[^>]* data-seconds="(\d+)" data-table="([^"]+)"')
_SPREAD = re.compile(r'data-spread="(\d+)"')
_IDS = re.compile(r' id="([^"]+)"')
_VERSION = re.compile(r'id="status"[^>]* data-version="(\d+)"')


class Visitor(Browser):
    def __init__(
        self,
        ports: Sequence[int],
        session: str = "",
        thinking: Callable[[], float] = lambda: 0,
        *,
        returns_to_standings: bool = False,
        keeps_frames: bool = False,
    ) -> None:
        super().__init__(ports, self._open, session)
        self.thinking, self.returns_to_standings = thinking, returns_to_standings
        self.keeps_frames = keeps_frames
        self.page: Page | None = None
        self.tables: list[TablePage] = []

    def _open(self, browser: Browser, answer: Answer) -> Page:
        if table := _TABLE.search(answer.text):
            self.tables.append(TablePage(self, answer, table[1], table[2]))
        self.page = self.tables[-1] if table else Page(self, answer)
        return self.page


class TablePage(Page):
    def __init__(self, visitor: Visitor, answer: Answer, code: str, act: str) -> None:
        super().__init__(visitor, answer)
        self.visitor, self.code, self.act = visitor, code, act
        self.sight = Sight(found[1] if (found := _GAME.search(answer.text)) else "")
        # When the page had loaded whole and its socket had brought the table.
        self.ready_at: float | None = None
        # Moves by the version that they were made on; then the versions of those answered `done`.
        self.sent: dict[int, Frame] = {}
        self.accepted: list[int] = []
        self.refusals: list[str] = []
        # For each element, the latest HTML that held it.
        self.frames: dict[str, str] = {}
        # Held while the person attends to something other than their move.
        self.attention = asyncio.Lock()
        self._news = asyncio.Event()
        self._answer: asyncio.Future[Frame | None] | None = None
        self._last_id = 0

    def begin(self) -> None:
        super().begin()
        if waiting := _WAITING.search(self.html):
            self.start(self._wait_for_cards(int(waiting[1]), waiting[2]))
        else:
            self._read(self.html)
            self._take_part()

    async def _wait_for_cards(self, seconds: int, address: str) -> None:
        """waiting.js."""
        await within(seconds + jittered(2), self._news.wait())
        await within(jittered(12) if self.socket else 0, self._news.wait())
        if not self._news.is_set():
            self.visitor.go(self.visitor.path)
            return
        self.visitor.path = address
        self._take_part()
        spread = int(found[1]) / 1000 if (found := _SPREAD.search(self.html)) else 0
        await asyncio.sleep(spread + jittered(spread))
        self.fire("missed")

    def _take_part(self) -> None:
        self.listeners["answer"].append(self._note_answer)
        self.listeners["down"].append(lambda _: self._note_answer(None))
        self.start(self._play())
        self.start(self._poll())

    def show(self, regions: str) -> None:
        if self.sight.version or _VERSION.search(regions):
            self.ready_at = self.ready_at or time.time()
            self._read(regions)

    def _read(self, regions: str) -> None:
        was_over = self.sight.is_over
        self.sight.read(regions)
        if self.visitor.keeps_frames:
            self.frames |= dict.fromkeys(_IDS.findall(regions), regions)
        if self.sight.is_over and not was_over and regions is not self.html:
            self.fire("over")
        self._news.set()

    async def _play(self) -> None:
        sight, read_deal = self.sight, -1
        while not sight.is_over:
            self._news.clear()
            if sight.is_on_turn:
                await self._move()
            elif sight.status["seat"] and "next-deal" in sight.status and read_deal < sight.deal:
                read_deal = sight.deal
                await asyncio.sleep(self.visitor.thinking())
                await self._submit({"type": "ready"})
            else:
                await self._news.wait()
        if self.visitor.returns_to_standings and (link := _STANDINGS.search(self.html)):
            await asyncio.sleep(2 * self.visitor.thinking())
            self.visitor.go(link[1])

    async def _move(self) -> None:
        """A move whose answer was lost is tapped again; the server must not make it twice."""
        version = self.sight.version
        move = self.sent.setdefault(version, self.sight.choose())
        await asyncio.sleep(self.visitor.thinking())
        async with self.attention:
            if self.sight.version != version:
                return
            answer = await self._submit(move)
        if "done" in answer:
            self.accepted.append(version)
        elif answer.get("code") not in (None, *LATE_REFUSALS):
            self.refusals.append(answer["code"])
        if self.sight.version == version:
            await asyncio.sleep(0.5)

    async def _submit(self, message: Frame) -> Frame:
        self._last_id += 1
        sent = message | {"id": self._last_id, "version": self.sight.version}
        self._answer, answer = asyncio.get_running_loop().create_future(), None
        try:
            if await self.send(sent):
                answer = await within(ANSWER_SECONDS, self._answer)
            return answer or await self._post(self.act, sent) or {}
        finally:
            self._answer = None

    def _note_answer(self, answer: Frame | None) -> None:
        is_ours = answer is None or answer.get("id", self._last_id) == self._last_id
        if is_ours and self._answer and not self._answer.done():
            self._answer.set_result(answer)

    async def _post(self, path: str, message: Frame) -> dict[str, Any] | None:
        got = await self.ask("POST", path, data=json.dumps(message))
        if got is None or not got.headers.get("Content-Type", "").startswith("application/json"):
            return None
        answer: Frame = json.loads(got.text)
        version = _VERSION.search(answer.get("html", ""))
        if version and int(version[1]) >= self.sight.version:
            self._read(answer["html"])
        await self.send({"type": "sync"})
        return answer

    async def _poll(self) -> None:
        failures, was_down = 0, True
        await asyncio.sleep(jittered(POLL_SECONDS))
        while not self.sight.is_over:
            if self.socket:
                failures = 0
            elif was_down and self._answer is None and time.monotonic() > self.coming_until:
                began = time.monotonic()
                answer = await self._post(f"{self.act}?sync", {"type": "sync"})
                is_quick = time.monotonic() - began < POLL_SECONDS / 2
                failures = 0 if answer and is_quick else failures + 1
            was_down = self.socket is None
            await asyncio.sleep(back_off(failures, POLL_SECONDS, MOST_POLL_SECONDS))
