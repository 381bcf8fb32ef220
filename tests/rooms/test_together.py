"""People who want to play together end up together, through the pages' own requests."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import Block
from games.matches import presence
from games.matches.models import Match
from games.rooms import matchmaking, seating, tidying
from games.rooms.models import Room, RoomSeat
from tests.tables import account, play_out, table
from tests.visitors import logged_in

HTMX = {"HX-Request": "true"}


class Person:
    """A phone with one page open."""

    def __init__(self, name):
        self.user = account(name)
        self.client, self.path, self.text = logged_in(self.user), "/", ""

    def go(self, path, post=None):
        page = self.client.get(path) if post is None else self.client.post(path, post)
        while page.status_code == 302:
            page = self.client.get(path := page.url)
        assert page.status_code == 200
        self.path, self.text = path, page.text
        if 'hx-trigger="seeded"' in page.text:
            answer = self.client.post(f"{path}seed/", {"seed": "ab"}, headers=HTMX)
            if "HX-Redirect" in answer:
                self.go(answer["HX-Redirect"])
        return self

    def tap(self):
        return self.go("/play/batak/now/", {})

    def press(self, action, **fields):
        return self.go(f"{self.path}{action}/", fields)

    def rematch(self, match):
        return self.go(f"/table/{match.code}/rematch/", {})

    def look(self):
        return self.go(self.path)

    def sleep(self, seconds=47):
        asleep = timezone.now() - timedelta(seconds=seconds)
        RoomSeat.objects.filter(user=self.user).update(seen_at=asleep)
        return self

    def open(self, **terms):
        usual = {"game": "batak", "hands": 11, "turn_seconds": 30, "fouls": "on"}
        return self.go("/rooms/new/", usual | terms)

    @property
    def seat(self):
        return self.user.room_seats.filter(room__closed_at=None).first()


@pytest.fixture
def people(db):
    return [Person(name) for name in ("Ayla", "Burak", "Cem", "Defne", "Erol", "Funda", "Gül")]


def wait_a_little():
    Room.objects.update(created_at=F("created_at") - seating.BOTS_OFFERED_AFTER)


def players(match):
    return {seat.user for seat in match.seats.exclude(user=None)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.any_database
def test_after_any_taps_sleeps_and_returns_nobody_waits_apart(people, seed):
    rng, awake = random.Random(seed), set()
    for _step in range(40):
        person, started = rng.choice(people), Match.objects.count()
        was_awake = {each.user for each in awake} | {person.user}
        step = rng.choice(["tap", "tap", "split", "sleep", "sleep", "return", "return", "leave"])
        if step == "sleep":
            awake.discard(person.sleep())
        elif step == "leave" and person.seat:
            awake.discard(person.look())
            person.seat and person.press("leave")
        elif step == "return" and person.path.startswith("/rooms/"):
            awake.add(person.look())
        elif step == "split" and not person.seat:
            # As an upgrade, a lifted block or a seat freed at a full table can leave them.
            awake.add(
                person.go(matchmaking.open_eager_room(person.user, "batak").get_absolute_url())
            )
        elif step == "tap":
            awake.add(person.tap())
        matchmaking.settle()
        closed = {room.get_absolute_url() for room in Room.objects.exclude(closed_at=None)}
        for each in people:
            if each in awake and each.path in closed:
                each.look()
        rooms = [room for room in Room.objects.filter(closed_at=None) if room.present()]
        sizes = sorted(len(room.present()) for room in rooms)
        assert max(sizes, default=0) < 4
        assert len(sizes) < 2 or sizes[0] + sizes[1] > 4
        for each in awake:
            assert each.user.room_seats.filter(room__closed_at=None).count() <= 1
            assert not each.seat or each.path == each.seat.room.get_absolute_url()
        for match in Match.objects.order_by("pk")[started:]:
            assert len(players(match)) == 4 and players(match) <= was_awake
    assert Match.objects.exists()


def test_a_phone_that_slept_finds_the_next_tapper_at_its_table(people):
    first, second = people[0].tap().sleep(), people[1].tap()
    assert first.look().path == second.path
    assert "Burak" in first.text


def test_simultaneous_taps_meet(transactional_db):
    together = Barrier(3)

    def tap(_number):
        together.wait()
        try:
            return Client().post("/play/yanik/now/").url
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(tap, range(3)))) == 1


def test_a_sleeper_gives_way_at_a_full_table_and_is_told(people):
    sleeper = people[0].tap().sleep()
    for person in people[1:4]:
        person.tap()
    assert "Ayla</bdi> uzakta" in people[3].text
    people[4].tap()
    assert players(Match.objects.get()) == {person.user for person in people[1:5]}
    assert "sensiz başladı" in sleeper.look().text


def test_any_of_the_strangers_may_start_with_bots_and_sleepers_stay_out(people):
    for person in people[:3]:
        person.tap()
    people[1].sleep()
    assert people[2].client.post(f"{people[2].path}start/").status_code == 403
    wait_a_little()
    people[2].press("start")
    assert players(Match.objects.get()) == {people[0].user, people[2].user}


def test_people_who_block_each_other_are_never_merged(people):
    block = Block.objects.create(user=people[0].user, blocked=people[1].user)
    first, second = people[0].tap(), people[1].tap()
    invitation = second.path
    matchmaking.settle()
    assert first.look().path != second.look().path
    block.delete()
    matchmaking.settle()
    assert first.look().path == second.look().path == people[2].go(invitation).path


@pytest.mark.parametrize(
    "terms", [{"hands": 21}, {"turn_seconds": 10}, {"partners": "on"}, {"fouls": ""}]
)
def test_a_stranger_is_never_seated_on_unusual_terms(people, terms):
    host = people[0].open(game="yanik", **terms)
    people[1].go("/play/yanik/now/", {})
    matchmaking.settle()
    assert people[1].look().path != host.path


def test_a_public_room_on_the_usual_terms_gets_those_who_wait_until_they_leave_it(people):
    tapper, host = people[0].tap(), people[1].open()
    matchmaking.settle()
    assert tapper.look().path == host.path
    tapper.press("leave").tap()
    matchmaking.settle()
    assert tapper.look().path != host.path


def test_leaving_follows_a_seat_that_was_merged_away(people):
    tapper, _host = people[0].tap(), people[1].open()
    matchmaking.settle()
    tapper.press("leave")
    assert RoomSeat.objects.filter(room__closed_at=None).count() == 1


def test_a_tap_leaves_ones_own_room_alone(people):
    own = people[0].open(private="on").path
    people[1].tap()
    assert people[0].tap().path == own
    assert "zaten bir yerin var" in people[0].text
    assert "yerini bıraktın" in people[0].open().text


def test_an_invitation_outlives_its_empty_room(people):
    host = people[0].open(private="on").sleep(tidying.SEAT_KEPT_FOR.seconds + 1)
    tidying.free_forgotten_seats()
    assert Room.objects.get().closed_at
    people[1].go(host.path).press("sit")
    host.look().press("sit")
    people[1].press("start")
    assert players(Match.objects.get()) == {host.user, people[1].user}


@pytest.mark.parametrize("action", ["free", "remove"])
def test_a_friend_whose_seat_was_freed_may_sit_again(people, action):
    host = people[0].open(rated="on")
    friend = people[1].go(host.path).press("sit").sleep()
    host.press(action, seat=friend.seat.pk)
    assert "artık yerin yok" in friend.look().text
    assert friend.press("sit").seat


def test_freeing_misses_someone_who_is_back_and_a_removal_can_be_undone(people):
    host = people[0].open()
    friend = people[1].go(host.path).press("sit")
    late = host.client.post(f"{host.path}free/", {"seat": friend.seat.pk}, headers=HTMX)
    assert (late.status_code, bool(friend.seat)) == (409, True)
    host.press("remove", seat=friend.seat.pk)
    assert friend.client.post(f"{host.path}sit/").status_code == 403
    assert host.press("admit", person=friend.user.pk) and friend.press("sit").seat


def test_a_room_sends_a_player_to_the_table_once_and_tells_a_latecomer(people):
    room = people[0].open(private="on").path
    assert people[0].press("start").path.startswith("/table/")
    presence.connect(Match.objects.get().pk, people[0].user.pk, "a:1", "")
    assert people[0].go(room).path == room
    assert "sensiz başladı" in people[1].go(room).text


class TestRematch:
    @pytest.fixture(params=[{"rated": True}, {"private": True}], ids=["points", "private"])
    def match(self, people, request):
        self.maker, self.other = people[:2]
        return play_out(table(self.maker.user, self.other.user, **request.param))

    def is_offered(self, match, person):
        return "kabul et" in person.client.get(f"/table/{match.code}/rematch/").text

    def test_the_offer_stands_while_its_maker_is_there(self, match):
        self.maker.rematch(match)
        assert self.is_offered(match, self.other)
        self.maker.sleep()
        assert not self.is_offered(match, self.other)
        self.maker.look()
        assert self.is_offered(match, self.other)
        self.maker.client.post(f"{self.maker.path}away/")
        assert not self.is_offered(match, self.other)

    def test_it_starts_when_the_maker_is_back(self, match):
        self.maker.rematch(match).sleep()
        assert "Ayla</bdi> uzakta" in self.other.rematch(match).text
        self.maker.client.get(self.maker.path, headers=HTMX)
        assert players(Room.objects.get().match) == players(match)

    def test_nobody_has_to_wait_for_a_maker_who_has_gone(self, match):
        self.maker.rematch(match).sleep()
        self.other.rematch(match).press("free", seat=self.maker.seat.pk).press("start")
        assert players(Room.objects.get().match) == {self.other.user}

    def test_a_latecomer_is_in_the_next_one(self, match):
        self.maker.rematch(match).press("start")
        without = Room.objects.get().match
        assert "Diğerleri rövanşa başladı" in self.other.rematch(match).text
        assert self.maker.rematch(match).path == without.get_absolute_url()
        play_out(without)
        assert self.is_offered(without, self.maker)
        self.maker.rematch(without)
        assert self.other.look().path == self.maker.path
        assert [seat.user for seat in Match.objects.get(ended_at=None).seats.all()] == [
            seat.user for seat in match.seats.all()
        ]


def test_quick_matches_are_told_apart_folded_and_ended(people):
    person = people[0]
    with_others = table(person.user)
    older, newer = (
        person.go("/play/batak/", {"hands": hands, "level": "acemi"}).path for hands in (3, 5)
    )
    shown, folded = person.go("/").text.split("<summary>Yarım kalan")
    assert shown.index(with_others.code) < shown.index("El 1/5") < shown.index(newer)
    assert "El 1/3" in folded and older not in shown
    for _press in range(2):
        assert newer not in person.go(f"{newer}quit/", {}).text
    assert sorted(Match.objects.values_list("status", flat=True))[:2] == ["abandoned", "running"]
