"""What is done through one daphne holds at the other, and in the worker."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stack import situations, visitor
from tools.players.wire import dial
from tools.stack.process import wait_for

pytestmark = pytest.mark.stack

HAND = "5H 6H 7H 9S 9D 9C 2C 2C KD QS 3D"


@pytest.fixture(scope="module")
def call(stack, process_with):
    stack.start_site(slow_workers=0)
    process = process_with(stack.environment)
    yield lambda *task: process.submit(*task).result()
    assert not any("Traceback" in one.output() for one in stack.named("web", "worker"))


class Tab:
    def __init__(self, socket):
        self.socket, self.html, self.version = socket, "", -1

    @classmethod
    async def open(cls, port, ticket):
        tab = cls(await dial(port, ticket.path, ticket.session))
        await tab.until(lambda: tab.version >= 0)
        return tab

    async def read(self):
        frame = await asyncio.wait_for(self.socket.recv(), 60)
        if frame.startswith("{"):
            return json.loads(frame)
        self.html += frame
        self.version = max([self.version, *map(int, re.findall(r'data-version="(\d+)', frame))])
        return {}

    async def until(self, condition):
        while not condition():
            await self.read()

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "version": self.version, **fields}))
        while not {"done", "refused"} & (answer := await self.read()).keys():
            pass
        assert "done" in answer and "foul" not in answer, answer
        await self.until(lambda: self.version >= answer["done"])

    async def place(self, group, cards):
        for count, card in enumerate(cards.split()):
            await self.send("place", card=card, area="series", group=group if count else None)


def post_to_case(port, case, session, form):
    with visitor.browser(port) as web:
        web.cookies["sessionid"] = session
        web.get(case).raise_for_status()
        return web.post(case, data={**form, "csrfmiddlewaretoken": web.cookies["csrftoken"]})


def previewed(port, case, session, **ruling):
    form = {**ruling, "reason": "Anlaşmalı oyun."}
    page = post_to_case(port, case, session, {**form, "do": "preview"})
    fingerprint = re.search(r'name="fingerprint" value="(\w+)"', page.text)[1]
    return {**form, "do": "confirm", "fingerprint": fingerprint}


def test_a_ruling_sent_to_both_is_given_once_and_shown_at_both(stack, call):
    tickets, seats, case, session = call(situations.reported_match)
    ports = stack.web_ports
    form = previewed(ports[0], case, session, kind="put_last", seat=seats[0])

    async def rule_while_players_look():
        tabs = [await Tab.open(port, ticket) for port, ticket in zip(ports, tickets, strict=False)]
        assert not any('class="ruled"' in tab.html for tab in tabs)
        with ThreadPoolExecutor() as threads:
            pages = list(threads.map(lambda port: post_to_case(port, case, session, form), ports))
        for tab in tabs:
            await tab.until(lambda tab=tab: 'class="ruled"' in tab.html)
            await tab.socket.close()
        return pages

    pages = visitor.in_own_loop(rule_while_players_look())
    assert sorted(bool(page.history) for page in pages) == [False, True]
    assert call(situations.points_and_revisions, tickets[0].code) == ([1499, 1501, 1500, 1500], 2)
    assert "Differences: 0." in stack.run("audit")


def test_a_suspension_shuts_one_person_out_of_the_other_daphne(stack, call):
    tickets, seats, case, session = call(situations.reported_match, 6)
    here, there = stack.web_ports
    form = previewed(here, case, session, kind="suspend", seat=seats[1], hours=1)

    async def suspend_in_mid_hand():
        neighbour, suspended = [await Tab.open(there, ticket) for ticket in tickets[:2]]
        assert post_to_case(here, case, session, form).history
        await asyncio.wait_for(suspended.socket.wait_closed(), 60)
        await neighbour.send("resume")
        await neighbour.socket.close()
        return suspended.socket.close_code

    assert visitor.in_own_loop(suspend_in_mid_hand()) == 4401
    with visitor.browser(there) as web:
        web.cookies["sessionid"] = tickets[1].session
        token = {"X-CSRFToken": web.get("/accounts/").cookies["csrftoken"]}
        act = f"/table/{tickets[1].code}/act/"
        assert web.post(act, json={"type": "resume"}, headers=token).status_code == 403


def test_the_worker_collects_a_draft_when_time_runs_out(stack, call):
    owner = call(situations.yanik_turn, HAND)

    async def begin_and_stop():
        tab = await Tab.open(stack.web_ports[0], owner)
        await tab.place(0, "5H 6H 7H")
        call(situations.run_the_clock_out, owner.code)
        wait_for(lambda: ("discard", "timeout") in call(situations.log_of, owner.code), "the bot")
        await tab.socket.close()

    visitor.in_own_loop(begin_and_stop())
    assert call(situations.log_of, owner.code)[0] == ("collect", "timeout")


def test_a_draft_stays_secret_and_outlives_its_daphne(stack, call):
    owner = call(situations.yanik_turn, HAND)
    first, second = stack.web_ports

    def shown(tab):
        return set(re.findall(r"\b(?:5H|6H|7H|9S|9D|9C)\b", tab.html))

    async def open_from_two_tabs():
        phone = await Tab.open(first, owner)
        laptop = await Tab.open(second, owner)
        spectator = await Tab.open(second, owner._replace(session=""))
        await phone.place(0, "5H 6H 7H")
        stack.processes["web1"].stop()
        await laptop.until(lambda: laptop.version >= phone.version)
        await laptop.place(1, "9S 9D 9C")
        await spectator.until(lambda: spectator.version >= laptop.version)
        assert not shown(spectator)
        await laptop.send("lay")
        await spectator.until(lambda: spectator.version >= laptop.version)
        assert len(shown(spectator)) == 6
        await asyncio.gather(*(tab.socket.close() for tab in (phone, laptop, spectator)))

    try:
        visitor.in_own_loop(open_from_two_tabs())
    finally:
        stack.processes["web1"].stop()
        stack.start(stack.processes["web1"])
    assert call(situations.log_of, owner.code) == [("open", "player")]


def test_a_first_visitors_form_sent_to_both_at_once_starts_one_match(stack, call):
    with visitor.browser(stack.web_ports[0]) as web:
        page, cookie = web.get("/play/batak/").text, web.cookies["csrftoken"]
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]+)"', page))

    def press(port):
        with visitor.browser(port) as web:
            web.cookies["csrftoken"] = cookie
            return web.post("/play/batak/", data=form).url.path, web.cookies["sessionid"]

    with ThreadPoolExecutor() as threads:
        ((table, _),) = set(threads.map(press, stack.web_ports * 2))
    assert table.startswith("/table/")
