from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from games.matches.models import Match
from games.ratings.models import Rating
from games.rooms import crowd, matchmaking
from games.rooms.models import Room, RoomSeat
from tests.tables import account, table
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db
FIND, LINE = reverse("rooms:play_now", args=["batak"]), reverse("rooms:queue_line")


def queue(name, rating=500):
    user = account(name)
    Rating.objects.create(user=user, game="batak", mean=rating)
    client = logged_in(user)
    client.room = client.post(FIND, {"rated": "1"}).url
    client.post(f"{client.room}seed/", {"seed": "ab"})
    return client


def wait(seconds):
    Room.objects.update(created_at=F("created_at") - timedelta(seconds=seconds))
    matchmaking.settle()


def step_out(client):
    code = client.room.split("/")[-2]
    return client.post(reverse("rooms:meanwhile", args=[code]))


def test_it_starts_near_the_rating_and_widens():
    assert queue("Ayla", 500).room == queue("Bora", 540).room != queue("Cem", 700).room
    assert crowd.current().waiting["batak", True] == 3
    wait(9)
    assert Room.objects.filter(closed_at=None).count() == 2
    wait(20)
    assert Room.objects.get(closed_at=None).seats.count() == 3


def test_it_is_apart_from_the_queue_without_points_and_is_for_free_accounts():
    waiting = queue("Ayla")
    assert logged_in(account("Bora")).post(FIND).url != waiting.room
    assert Client().post(FIND, {"rated": "1"}).status_code == 403
    table(busy := account("Cem"), rated=True)
    assert logged_in(busy).post(FIND, {"rated": "1"}).status_code == 409


def test_someone_who_plays_the_bots_meanwhile_is_called_and_the_match_waits_for_them():
    first = queue("Ayla")
    assert step_out(first).url == "/play/batak/"
    first.post(f"{first.room}away/")
    assert 'id="queue"' in first.get(first.post("/play/batak/").url).text
    assert not first.post(LINE).context["is_called"]
    for name in ("Bora", "Cem", "Duru"):
        assert queue(name).room == first.room
    assert first.post(LINE).context["is_called"] and not Match.objects.filter(rated=True).exists()
    assert first.get(first.room).url == Match.objects.get(rated=True).get_absolute_url()
    assert first.post(LINE).context["has_left"] and "queued" not in first.session


def test_whoever_does_not_come_when_called_loses_the_seat_and_no_points():
    first = queue("Ayla")
    step_out(first)
    for name in ("Bora", "Cem", "Duru"):
        queue(name)
    RoomSeat.objects.filter(elsewhere=True).update(seen_at=F("seen_at") - timedelta(minutes=1))
    assert first.post(LINE).context["has_left"] and RoomSeat.objects.count() == 3
    queue("Efe")
    assert not Match.objects.get().seats.filter(name="Ayla").exists()


def test_the_line_leaves_the_queue():
    step_out(client := queue("Ayla"))
    assert client.post(LINE, {"leave": "1"}).context["has_left"] and not RoomSeat.objects.exists()
