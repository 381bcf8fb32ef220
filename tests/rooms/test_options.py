"""Rooms and their forms follow a game's description of itself."""

import re

import pytest
from django import forms
from django.urls import reverse

from games.matches.table.presenter import PRESENTERS
from games.rooms import options
from games.rooms.models import Room
from games.rules import GAMES
from games.rules.batak.game import Batak
from games.rules.setup import Options
from tests.tables import account
from tests.tournaments.events import later
from tournaments.models import Tournament

ROOM = {"game": "batak", "hands": 11, "turn_seconds": 30}


class HouseRules(Options, frozen=True):
    blind: bool = True
    target: int = 51


class ForThree(Batak):
    seats, options_type, option_names = 3, HouseRules, ("hands", "blind", "target")
    casual_options = ()


def own_fields():
    return {
        "blind": forms.BooleanField(label="Blind bids", initial=True),
        "target": forms.IntegerField(min_value=21, help_text="The first to it wins."),
    }


@pytest.fixture(autouse=True)
def _for_three(db, monkeypatch):
    monkeypatch.setitem(GAMES, "batak", ForThree())
    monkeypatch.setattr(PRESENTERS["batak"], "option_fields", own_fields)


def test_house_rules_are_offered_and_stored_for_their_game_alone(client):
    for path in ("/rooms/new/", "/play/batak/"):
        assert "The first to it wins." in client.get(path).text
    assert "Blind bids" not in client.get("/play/yanik/").text
    assert client.post("/rooms/new/", ROOM | {"target": 5}).status_code == 400
    client.post("/rooms/new/", ROOM | {"target": 61})
    client.post("/rooms/new/", ROOM | {"game": "yanik", "blind": "on"})
    room, other = Room.objects.order_by("pk")
    assert (room.house_rules, other.house_rules) == ({"blind": False, "target": 61}, {})
    assert options.as_form_data(room.rules, room.options) == {"hands": "11", "target": "61"}


def test_a_room_has_the_games_seats(client):
    url = client.post("/play/batak/now/").url
    assert re.findall(r'"place (\w+)', client.get(url).text) == ["south", "east", "west"]
    assert client.post(f"{url}sit/", {"index": 3}).status_code == 409
    assert "1/3" in client.get("/lobby/").text


def test_a_tournament_takes_its_games_house_rules(client):
    client.force_login(account("Düzenleyen"))
    form = ROOM | {"name": "Kupa", "format": "swiss", "rounds": 1, "break_seconds": 60, "cap": 9}
    form |= {"starts_at": f"{later(days=2):%Y-%m-%dT%H:%M}", "target": 61}
    for game, stored in (("batak", {"blind": False, "target": 61}), ("yanik", {})):
        assert client.post(reverse("tournaments:create"), form | {"game": game}).status_code == 302
        assert Tournament.objects.get(game=game).house_rules == stored
    page = client.get(reverse("tournaments:edit", args=[Tournament.objects.earliest("pk").code]))
    assert 'name="target" value="61"' in page.text
