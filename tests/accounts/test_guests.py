import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Block, User
from games.matches import store
from games.rooms import chat, seating
from tests.tables import account, play_out, table
from tests.visitors import guest_at_a_table, log_in, logged_in

pytestmark = pytest.mark.django_db


def guest(name):
    return User.objects.create_user(f"guest:{User.objects.count()}", is_guest=True, guest_name=name)


def plates(page):
    return re.findall(r'<span class="name">(.*?)</span>', page.text)


def test_a_guest_is_marked_on_every_page_that_names_them():
    reader, mimic = account("Okur"), guest("Taklit")
    ended, running = play_out(table(reader, mimic)), table(reader, mimic)
    chat.say(running, mimic, "selam")
    room = seating.open_room(mimic, game="batak", turn_seconds=30)
    client = logged_in(reader)
    pages = [
        reverse("rooms:lobby"),
        room.get_absolute_url(),
        reverse("profiles:profile", args=["Okur"]),
        *(reverse(name, args=[running.code]) for name in ("matches:table", "rooms:chat")),
        *(
            reverse(name, args=[ended.code])
            for name in ("matches:table", "replays:replay", "replays:film", "disputes:file")
        ),
    ]
    on_a_plate = r'</span> <span class="marks"> <span class="chip quiet">Misafir<'
    for url in pages:
        page = client.get(url, {"deal": 0}).text
        assert "Taklit (misafir)" in page, url
        assert not re.search(rf"Taklit(?! \(misafir\)|{on_a_plate})", page), url


def test_two_guests_of_one_name_are_numbered():
    match = table(guest("Ali"), guest("ALİ"), guest("Ali 2"), account("Ali"))
    assert [str(seat) for seat in match.seats.all()] == [
        "Ali (misafir)",
        "ALİ 2 (misafir)",
        "Ali 2 2 (misafir)",
        "Ali",
    ]


def test_a_player_with_no_name_is_you_only_to_themselves(client):
    client.cookies["django_language"] = "en"
    _, match = guest_at_a_table(client, name="")
    url = match.get_absolute_url()
    assert "You" in plates(client.get(url))
    assert {"Misafir", "Sen", "You"} & set(plates(Client().get(url))) == {"Misafir"}


def test_an_account_plays_the_computer_under_its_own_name():
    user = account("Deniz")
    logged_in(user).post("/play/batak/", {"name": "Selim"})
    assert user.seats.get().name == "Deniz"


def test_a_guest_who_logs_in_keeps_the_seat_and_the_matches(client):
    user, other = account("Işık"), account("Geveze")
    was, running = guest_at_a_table(client)
    ended, shared = play_out(table(was, other)), table(was, user)
    chat.say(running, was, "selam")
    Block.objects.bulk_create(Block(user=was, blocked=blocked) for blocked in (other, user))
    log_in(client, "Işık")

    sitter = store.load(running.pk).sitters[0]
    assert (sitter.user_id, sitter.name, sitter.guest) == (user.pk, "Işık", False)
    act = reverse("matches:act", args=[running.code])
    assert client.post(act, {"type": "resume"}, "application/json").status_code == 200
    assert {seat.match for seat in user.seats.all()} == {running, ended, shared}
    assert (was.seats.get().match, user.chat.count()) == (shared, 1)
    assert user.blocks.get().blocked == other
