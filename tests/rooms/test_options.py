"""Rooms and their forms follow a game's description of itself."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from games.rooms import options
from games.rooms.models import Room
from games.rules import GAMES
from games.rules.batak.game import Batak
from games.rules.setup import Options


class HouseRules(Options, frozen=True):
    blind: Annotated[bool, Meta(title="Blind bids", description="Bid before you look.")] = True
    target: Annotated[int, Meta(ge=21, le=101, title="Target")] = 51
    kitty: Literal[2, 4] = 4


class ForThree(Batak):
    seats, options_type = 3, HouseRules
    option_names = ("hands", "blind", "target", "kitty")


ROOM = {"game": "batak", "hands": 11, "turn_seconds": 30}


@pytest.fixture(autouse=True)
def _for_three(db, monkeypatch):
    monkeypatch.setitem(GAMES, "batak", ForThree())


def test_house_rules_are_offered_stored_and_shown(client):
    for path in ("/rooms/new/", "/play/batak/"):
        assert "Bid before you look." in client.get(path).text
    assert "Blind bids" not in client.get("/play/yanik/").text
    assert client.post("/rooms/new/", ROOM | {"target": 5}).status_code == 400
    page = client.post("/rooms/new/", ROOM | {"target": 61, "kitty": 4}, follow=True).text
    room = Room.objects.get()
    assert room.house_rules == {"blind": False, "target": 61}
    assert "Blind bids: Hayır" in page and "Target: 61" in page
    again = options.as_form_data(room.rules, room.options)
    assert again == {"hands": "11", "target": "61", "kitty": "4"}


def test_a_room_has_the_games_seats(client):
    url = client.post("/play/batak/now/").url
    assert re.findall(r"place place-(\d)", client.get(url).text) == ["0", "1", "3"]
    assert client.post(f"{url}sit/", {"index": 3}).status_code == 409
    assert "1/3" in client.get("/lobby/").text
