"""The benchmarks' client and Chromium live through the same evening, and ask for the same."""

import re

import pytest
from playwright.sync_api import expect

from kagitoyna.core.push import POKE_SLACK_SECONDS
from tests.browser.wiretap import Wiretap
from tools.players.seat import Visitor
from tools.stack.process import wait_for

pytestmark = pytest.mark.browser

# Only a browser with a window asks for these.
DECORATIONS = re.compile(r"manifest|/img/icon[-.]")


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_the_load_client_asks_for_what_chromium_does(site, new_page, call, game):
    pk, address, sessions = site.run(f"""
        from tests.tournaments import events
        from tools.players import people
        from tournaments.rehearsal import autoplay
        two = people.log_in(2)
        cup = events.created(game={game!r}, turn_seconds=120, starts_at=events.later(minutes=20))
        autoplay.enter_all(cup, [person.user for person in two])
        answer = cup.pk, cup.get_absolute_url(), [person.session for person in two]
    """)
    taps = real, imitated = Wiretap(site, call), Wiretap(site, call)
    page = new_page(base_url=f"http://127.0.0.1:{real.port}", service_workers="allow")
    page.context.add_cookies([{"name": "sessionid", "value": sessions[0], "url": site.url}])

    async def new_visitor():
        return Visitor([imitated.port], sessions[1], thinking=lambda: 600)

    visitor = call(new_visitor())

    def both_ask(pattern, times=1):
        def count(tap):
            return sum(n for asked, n in [*tap.requests.items()] if re.search(pattern, asked))

        wait_for(lambda: all(count(tap) >= times for tap in taps), f"requests for {taps}", 60)

    def compare_what_follows(act, *awaited):
        """Polls come by the clock, so only their kind is compared."""
        before = [tap.requests.copy() for tap in taps]
        act()
        for pattern, times in awaited:
            both_ask(pattern, times)
        page.wait_for_timeout(1500)
        made = [tap.requests - was for tap, was in zip(taps, before, strict=True)]
        for requests in made:
            for asked in [*requests]:
                if DECORATIONS.search(asked) or asked.endswith("/act/"):
                    del requests[asked]
                elif asked == f"GET {address}" or "/bar/" in asked or asked.endswith("/seed/"):
                    requests[asked] = 1
        assert made[0] == made[1]
        return made[0]

    def visit(path):
        page.goto(path)
        call(visitor.visit(path))

    def change(code):
        """The site's own sweep then tells the pages."""
        site.run(f"""
            from django.db import transaction
            from tests.tournaments import events
            from tournaments.running import organising, progress
            from tournaments.models import Tournament
            own, organiser = Tournament.objects.filter(pk={pk}), events.organiser()
            with transaction.atomic():
                {code}
                own.update(told_revision=0, told_at=None)
        """)

    def greet():
        page.locator("#chat-button").click()
        page.get_by_role("button", name="Selam!").click()
        call(visitor.page.ask("POST", f"{visitor.path}chat/", data={"phrase": "hello"}))

    def cut():
        for tap in taps:
            call(tap.cut_sockets())

    draw = (
        f"organising.start_now({pk}, organiser); progress.advance({pk}); progress.advance({pk});"
        " own.update(due_at=events.later(minutes=9))"
    )
    begin = "own.update(due_at=events.later())"
    try:
        arrival = compare_what_follows(lambda: visit(address), ("/ws/page/", 1), ("/offline/", 1))
        assert len(arrival) > 30
        seating = compare_what_follows(lambda: change(draw), ("/seed/", 1))
        assert len(seating) == 2
        called = compare_what_follows(lambda: visit(f"{address}seat/"), ("/ws/seat/", 1))
        assert len(called) == 3
        start = compare_what_follows(lambda: change(begin), ("/bar/", 1), ("/chat/", 1))
        assert len(start) == 2
        expect(page.locator("button[data-card]").first).to_be_visible()
        assert len(compare_what_follows(cut, ("/ws/seat/", 2))) == 1
        news = compare_what_follows(greet, ("GET .*/chat/", 3))
        assert sorted(news.values()) == [1, 2]
        # A page that loads just after a poke is told that it may have missed it.
        page.wait_for_timeout(POKE_SLACK_SECONDS * 1000)
        assert len(compare_what_follows(lambda: visit(visitor.path), ("/ws/table/", 1))) == 2
        compare_what_follows(lambda: visit("/lobby/"), ("/ws/lobby/", 1))
        assert not visitor.errors
    finally:
        call(visitor.close())
        change(f"organising.cancel({pk}, organiser)")
