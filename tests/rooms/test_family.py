"""House rules and partners, as Batak's relatives have them."""

import re

import pytest
from django.urls import reverse

from games.matches.models import Match
from games.rooms.models import Room
from tests.tables import account
from tests.tournaments.events import later
from tests.visitors import logged_in
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

ROOM = {"game": "batak-esli", "hands": 11, "turn_seconds": 30}


def offered(client, path, *names):
    form = client.get(path).context["form"]
    return tuple(form[name].value() for name in names)


def test_house_rules_are_shown_and_remembered_by_game(client):
    client.force_login(account("Ayşe"))
    room = client.post("/rooms/new/", ROOM | {"target": 51, "defence": 2, "over": 0}).url
    assert Room.objects.get().house_rules == {"target": 51, "defence": 2}
    for path in (room, "/lobby/", "/play/batak-esli/"):
        page = client.get(path).text
        assert "Hedef 51" in page and "Rakibe iki el şart" in page
    assert offered(client, "/rooms/new/?game=batak-esli", "target", "defence") == (51, 2)
    assert offered(client, "/play/batak-kozmaca/", "target", "over") == (None, 3)

    # Neither a table for points nor a bare start had a say in the target.
    client.post("/rooms/new/", ROOM | {"rated": "on", "defence": 1})
    client.post("/play/batak-esli/")
    assert offered(client, "/play/batak-esli/", "target", "defence") == (51, 1)
    client.post("/play/batak-esli/", {"hands": 3, "target": ""})
    assert offered(client, "/play/batak-esli/", "target") == (None,)


def test_a_quick_match_can_play_without_yan_batar(client):
    client.post("/play/batak-kozmaca/", {"hands": 3, "over": 0})
    assert Match.objects.get().options.over == 0
    assert offered(client, "/play/batak-kozmaca/", "over") == (0,)


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"target": 51, "rated": "on"}, "puanlı masalarda ve turnuvalarda seçilemez"),
        ({"target": 1000}, "1 ile 999 arasında"),
        ({"target": "elli bir"}, "1 ile 999 arasında"),
        ({"defence": 3}, "bir ya da iki olabilir"),
        ({"game": "batak-kozmaca", "over": 1}, "üç fazlada ya da iki fazlada"),
    ],
)
def test_an_illegal_option_is_told_the_rule(client, sent, why):
    client.force_login(account("Ayşe"))
    answer = client.post("/rooms/new/", ROOM | sent)
    assert (answer.status_code, why in answer.text, Room.objects.count()) == (400, True, 0)
    assert "house_rules" not in client.session


def test_a_tournament_has_no_target(client):
    client.force_login(account("Ayşe"))
    create = reverse("tournaments:create")
    assert 'name="target"' not in client.get(create).text
    form = ROOM | {"name": "Kupa", "format": "swiss", "rounds": 1, "break_seconds": 60, "cap": 9}
    form |= {"starts_at": f"{later(days=2):%Y-%m-%dT%H:%M}", "defence": 2}
    assert "turnuvalarda seçilemez" in client.post(create, form | {"target": 51}).text
    assert "Rakibe iki el şart" in client.post(create, form | {"partners": "on"}, follow=True).text
    made = Tournament.objects.get()
    assert (made.in_pairs, made.partners) == (True, False)


def test_a_partner_is_chosen_by_a_seat_or_by_the_host():
    host, *others = (logged_in(account(name)) for name in ("Ayşe", "Burak", "Cem", "Derya"))
    url = host.post("/rooms/new/", ROOM).url
    assert "<bdi>Ayşe</bdi> ile eş ol" in others[0].get(url).text
    for client in others:
        client.post(f"{url}sit/")
    seats = Room.objects.get().seats
    chosen = {"seat": seats.get(index=3).pk}
    assert others[0].post(f"{url}pair/", chosen).status_code == 403
    for _press in range(2):
        host.post(f"{url}pair/", chosen)
        assert [str(seat) for seat in seats.order_by("index")] == ["Ayşe", "Burak", "Derya", "Cem"]
    teams = re.findall(r'<bdi>(\w+)</bdi>.*?data-team="(\w)"', host.get("/lobby/").text, re.DOTALL)
    assert dict(teams)["Derya"] == dict(teams)["Ayşe"]
    assert host.post(f"{url}pair/", {"seat": 0}).status_code == 409
