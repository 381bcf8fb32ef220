"""From the draw to the first card, players wait on their table's page."""

import json
import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from kagitoyna.core import push
from kagitoyna.routing import application
from tests.tables import account, table
from tests.tournaments import events
from tests.visitors import logged_in
from tournaments.rehearsal import autoplay
from tournaments.running import organising

pytestmark = pytest.mark.django_db(transaction=True)


def drawn(people, **settings):
    tournament = events.created(**settings)
    autoplay.enter_all(tournament, people)
    now = events.later()
    events.settle(tournament, now)
    assert tournament.phase == "seating"
    return tournament


def seat_page(tournament, user):
    return logged_in(user).get(f"{tournament.get_absolute_url()}seat/")


def test_players_are_called_table_by_table_but_not_out_of_another_match(monkeypatch):
    people, sent = events.people(9), {}
    table(people[0])
    monkeypatch.setattr(push, "send", lambda group, message: sent.update({group: message}))
    tournament = drawn(people)
    assert push.user_group(people[0].pk) not in sent
    calls = {user: sent[push.user_group(user.pk)]["frame"] for user in people[1:]}
    assert {call["call"] for call in calls.values()} == {f"{tournament.get_absolute_url()}seat/"}
    in_turn = sorted(calls, key=lambda user: calls[user]["after"])
    numbers = [events.table_of(tournament, user).number for user in in_turn]
    assert numbers == sorted(numbers) and calls[in_turn[-1]]["after"] > 0


@pytest.mark.parametrize("terms", [{}, {"game": "yanik", "partners": True}])
def test_the_page_waits_for_the_seat_that_the_match_gives(terms):
    people = events.people(4)
    tournament = drawn(people, **terms)
    pages = {user: seat_page(tournament, user).text for user in people}
    assert not [page for page in pages.values() if "data-card=" in page]
    autoplay.start_round(tournament)
    match = events.table_of(tournament, people[0]).match
    for seat in match.seats.all():
        page = pages[seat.user]
        assert f'data-code="{match.code}"' in page and f'data-viewer="{seat.index}"' in page
        assert f'data-seed="{match.deal_set.commitment}"' in page
        assert seat_page(tournament, seat.user).url == match.get_absolute_url()


def test_whoever_has_no_table_coming_is_sent_back():
    people = events.people(4)
    tournament = drawn(people)
    address = tournament.get_absolute_url()
    assert seat_page(tournament, account("Seyirci")).url == address
    organising.pause(tournament.pk, events.organiser())
    assert seat_page(tournament, people[0]).url == address
    organising.cancel(tournament.pk, events.organiser())
    assert seat_page(tournament, people[0]).url == address


def test_the_cards_come_over_the_waiting_socket_and_to_no_stranger():
    people = events.people(8)
    tournament = drawn(people, duplicate=True)
    path = re.search(r'ws-connect="([^"]+)"', seat_page(tournament, people[0]).text)[1]
    own = events.table_of(tournament, people[0])
    rival = next(user for user in people if events.table_of(tournament, user) != own)
    keys = [logged_in(user).session.session_key for user in (people[0], rival)]

    async def waiting(key):
        headers = [(b"host", b"localhost"), (b"cookie", f"sessionid={key}".encode())]
        socket = WebsocketCommunicator(application, path, headers)
        assert (await socket.connect(30))[0]
        await socket.send_json_to({"type": "sync"})
        assert "başlamadı" in json.loads(await socket.receive_from(30))["refused"]
        return socket

    @async_to_sync
    async def frames():
        player, stranger = [await waiting(key) for key in keys]
        await sync_to_async(autoplay.start_round)(tournament)
        while "data-version" not in (cards := await player.receive_from(30)):
            assert "goto" not in cards
        heard = await stranger.receive_json_from(30)
        assert await stranger.receive_nothing()
        for socket in (player, stranger):
            await socket.disconnect(timeout=30)
        return cards, heard

    cards, heard = frames()
    assert cards.count("data-card=") == 13
    assert heard["goto"] == events.table_of(tournament, rival).match.get_absolute_url()
