"""Every page that a GET can reach tells a person their news, over one socket."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from games import bots
from tests.guards import world as worlds
from tests.guards.doors import DOORS
from tests.guards.test_doors import address, knock, undone

# A wall that shows nobody's own news, and a page for when there is no network.
WITHOUT_NEWS = {"tournaments:projector", "pages:offline"}
CALLED = re.compile(r'<p id="called" class="[^"]*">.*?href="([^"]+)"')
SHOWN_WAY = re.compile(r"Masana git|Masaya dön")


@pytest.fixture
def world(db):
    bots.bots_of("batak").warm_up()
    return worlds.build()


def pages_of(world, role):
    """Refusals and missing pages too, since those are pages that a person stays on."""
    client = world.clients[role]
    doors = [door for door in DOORS if door.post is None and door.route not in WITHOUT_NEWS]
    for door in doors:
        with undone(client):
            response = knock(client, address(world, door), door)
        if b"</html>" in response.getvalue():
            yield door.route, response.text
    yield "missing", client.get("/no-such-page/").text
    if role == "moderator":
        yield "admin", client.get(reverse("admin:index")).text


@pytest.mark.any_database
def test_each_page_has_the_news_and_one_socket(world):
    for role in ("owner", "guest", "organiser", "moderator", "stranger"):
        walked = list(pages_of(world, role))
        assert len(walked) > 25
        for route, html in walked:
            sockets = re.findall(r'ws-connect="([^"]*)"', html)
            assert html.count('id="news-lines"') == html.count('id="maintenance"') == 1, route
            if role == "stranger":
                assert len(sockets) <= 1 and "/ws/news/" not in sockets, route
            else:
                assert len(sockets) == 1, (role, route)


@pytest.mark.any_database
def test_each_page_but_a_table_leads_to_the_match_in_play(world):
    table = reverse("matches:table", args=[world.things["cup_table"]])
    for route, html in pages_of(world, "owner"):
        assert CALLED.findall(html) == ([] if route == "matches:table" else [table]), route


@pytest.mark.any_database
def test_each_page_tells_of_a_suspension_and_calls_to_no_table(world):
    owner = User.objects.get(username="owner")
    sanctions.impose(owner.pk, "suspend", timezone.now() + timedelta(hours=1), "", "key")
    for route, html in pages_of(world, "owner"):
        assert "data-suspended" in html and not SHOWN_WAY.search(html), route


@pytest.mark.any_database
def test_an_open_page_learns_that_its_session_has_gone(world):
    client = world.clients["guest"]
    pages = [html for _route, html in pages_of(world, "guest")]
    asked = {re.search(r'hx-get="(/news/[^"]+)', html)[1].replace("&amp;", "&") for html in pages}
    assert not any("Oturumun" in client.get(url).text for url in asked)
    Session.objects.all().delete()
    for url in asked:
        answer = client.get(url)
        # It must not delete the cookie that a login in flight is about to set.
        assert "sessionid" not in answer.cookies
        assert answer.has_header("HX-Refresh") if "=table" in url else "Oturumun" in answer.text
