from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.models import Block, Sanction, User
from accounts.players import GUEST_KEY
from games.matches import store
from games.matches.models import DealSet, Match
from games.rooms import matchmaking, notices, seating, tidying
from games.rooms.models import ChatLine, Room, RoomSeat
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused
from tests.disputes.court import report
from tests.tables import account, play_out, table
from tests.visitors import log_in, sign_up


@pytest.fixture
def host(db):
    return account("Ev sahibi")


@pytest.fixture
def friend(db):
    return account("Arkadaş")


def room_of(host, **terms):
    return seating.open_room(host, **{"game": "batak", "hands": 1, "turn_seconds": 30} | terms)


def sitters(room):
    return {seat.index: seat.user or seat.level for seat in room.seats.all()}


def last_seen(user, ago):
    RoomSeat.objects.filter(user=user).update(seen_at=timezone.now() - ago)


def test_people_racing_for_a_seat_get_one_winner_and_a_clear_message(transactional_db):
    room, rivals = room_of(account("a")), [account("b"), account("c")]

    def race(user):
        try:
            seating.sit(room.pk, user, 2)
        except Refused as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        messages = list(filter(None, pool.map(race, rivals)))
    assert len(messages) == 1
    assert f"başkası oturdu: {sitters(room)[2].name}" in messages[0]


def test_a_person_moves_seat_and_waits_in_one_room_at_a_time(host, friend):
    own, other = room_of(friend), room_of(host)
    for index in (1, 3):
        seating.sit(other.pk, friend, index)
    assert sitters(other) == {0: host, 3: friend}
    assert Room.objects.get(pk=own.pk).closed_at


def test_when_the_host_leaves_another_player_is_host(host, friend):
    room = room_of(host)
    seating.add_bot(room.pk, host, 1, "acemi")
    seating.sit(room.pk, friend)
    with pytest.raises(Forbidden):
        seating.start(room.pk, friend)
    seating.leave(room.pk, host.pk)
    match = seating.start(room.pk, friend, "usta")
    assert [seat.level for seat in match.seats.all()] == ["usta", "acemi", "", "usta"]


def test_a_host_who_went_away_is_replaced_and_later_loses_the_seat(host, friend):
    room = room_of(host)
    seating.sit(room.pk, friend)
    last_seen(host, tidying.HOST_ABSENT_FOR)
    tidying.free_forgotten_seats()
    assert (Room.objects.get().host, len(sitters(room))) == (friend, 2)
    last_seen(host, tidying.SEAT_KEPT_FOR)
    tidying.free_forgotten_seats()
    assert sitters(room) == {1: friend}


def test_someone_whom_the_host_removed_cannot_sit_again(host, friend):
    room = room_of(host)
    seating.sit(room.pk, friend)
    seating.remove(room.pk, host, room.seats.get(user=friend).pk)
    with pytest.raises(Forbidden):
        seating.sit(room.pk, friend)
    assert sitters(room) == {0: host}


def test_starting_twice_gives_one_match_dealt_from_the_shown_commitment(host, friend):
    room = room_of(host, game="yanik", partners=True, fouls=False, private=True)
    seating.sit(room.pk, friend)
    for user, seed in ((host, "aa"), (friend, "bb"), (friend, "not hex")):
        seating.give_seed(room.pk, user, seed)
    match = seating.start(room.pk, host)
    assert seating.start(room.pk, host) == match == Match.objects.get()
    assert store.load(match.pk).commitment == room.deal_set.commitment
    assert (DealSet.objects.get().seeds, match.terms()) == (["aa", "bb"], room.terms())
    with pytest.raises(Refused, match="başladı"):
        seating.sit(room.pk, account("Geç kalan"))


def test_a_table_with_points_is_for_accounts_that_are_not_in_one(host, friend):
    room = room_of(host, rated=True)
    with pytest.raises(Forbidden, match="üye"):
        seating.sit(room.pk, User.objects.create_user("guest:1", is_guest=True))
    seating.sit(room.pk, friend)
    table(friend, rated=True)
    with pytest.raises(Refused, match="Arkadaş"):
        seating.start(room.pk, host)
    assert Room.objects.get().closed_at is None


def test_a_table_with_points_does_not_start_while_a_player_is_away(host, friend):
    room = room_of(host, rated=True)
    seating.sit(room.pk, friend)
    last_seen(friend, timedelta(minutes=1))
    with pytest.raises(Refused, match="Arkadaş"):
        seating.start(room.pk, host)
    last_seen(friend, timedelta(0))
    assert seating.start(room.pk, host).rated


def test_play_now_finds_a_fitting_room(host, friend):
    for name, terms in enumerate([{"private": True}, {"rated": True}, {"game": "yanik"}]):
        room_of(account(str(name)), hands=11, **terms)
    blocked, absent = account("Engelli"), account("Uzakta")
    room_of(blocked, hands=11), room_of(absent, hands=11)
    Block.objects.create(user=friend, blocked=blocked)
    last_seen(absent, timedelta(minutes=1))
    assert matchmaking.join_fitting_room(friend, "batak") is None
    fitting = room_of(host, hands=11)
    assert matchmaking.join_fitting_room(friend, "batak") == fitting


def test_a_rematch_keeps_the_seats_and_starts_when_everyone_is_back(host, friend):
    match = play_out(table(None, host, None, friend))
    room = matchmaking.rematch(match, friend)
    assert matchmaking.rematch(match, host) == room
    for user in (host, friend):
        assert Room.objects.get().match is None
        seating.give_seed(room.pk, user, "ab")
        seating.start_if_eager(room.pk)
    again = Room.objects.get().match
    assert [seat.user for seat in again.seats.all()] == [None, host, None, friend]
    with pytest.raises(Forbidden):
        matchmaking.rematch(match, account("Yabancı"))


def test_the_table_hears_that_an_offer_of_a_rematch_is_withdrawn(host, friend, monkeypatch):
    match, pokes = play_out(table(host, friend)), []
    room = matchmaking.rematch(match, host)
    monkeypatch.setattr(push, "poke", lambda *poke: pokes.append(poke))
    seating.leave(room.pk, host.pk)
    assert (store.group_of(match.pk), "rematch") in pokes


def test_old_guests_rooms_and_chat_go_and_their_matches_stay(host):
    long_ago = timezone.now() - timedelta(days=100)
    old, active = (
        User.objects.create_user(
            f"guest:{n}", is_guest=True, guest_name="Konuk", date_joined=long_ago
        )
        for n in range(2)
    )
    match, _ = play_out(table(host, old)), table(active)
    ChatLine.objects.create(match=match, user=host, name="", text="eski", at=long_ago)
    seating.leave(room_of(host).pk, host.pk)
    Room.objects.update(closed_at=long_ago)
    Match.objects.filter(pk=match.pk).update(started_at=long_ago)
    tidying.remove_old_rows()
    assert set(User.objects.all()) == {host, active}
    assert (Room.objects.count(), ChatLine.objects.count(), DealSet.objects.count()) == (0, 0, 2)
    assert match.seats.get(index=1).name == "Konuk"


def test_an_old_guest_stays_while_waiting_in_a_room_or_while_a_match_has_a_case(host):
    long_ago = timezone.now() - timedelta(days=100)
    waiting, reporter = (
        User.objects.create_user(f"guest:{n}", is_guest=True, date_joined=long_ago)
        for n in range(2)
    )
    room_of(waiting)
    report(play_out(table(reporter)), reporter)
    Match.objects.update(started_at=long_ago)
    tidying.remove_old_rows()
    assert set(User.objects.all()) == {host, waiting, reporter}


def test_a_suspended_host_does_not_hold_up_the_room(
    host, friend, django_capture_on_commit_callbacks
):
    room = room_of(host)
    seating.sit(room.pk, friend)
    with django_capture_on_commit_callbacks(execute=True):
        until = timezone.now() + timedelta(hours=1)
        sanctions.impose(host.pk, Sanction.Kind.SUSPEND, until, "", "key")
    match = seating.start(room.pk, friend)
    assert [seat.user for seat in match.seats.all()] == [None, friend, None, None]


def test_a_rematch_for_points_does_not_start_by_itself_while_a_player_is_away(host, friend):
    match = play_out(table(host, friend, rated=True))
    for user in (host, friend):
        room = matchmaking.rematch(match, user)
        last_seen(user, timedelta(minutes=2))
        seating.give_seed(room.pk, user, "ab")
    last_seen(host, timedelta(minutes=2))
    seating.start_if_eager(room.pk)
    assert Room.objects.get().match is None
    seating.give_seed(room.pk, host, "ab")
    seating.start_if_eager(room.pk)
    assert Room.objects.get().match


def guest_who_hosts(client):
    client.post(reverse("rooms:play_now", args=["batak"]), {"name": "Yolcu"})
    return Room.objects.get(host=client.session[GUEST_KEY])


@pytest.mark.parametrize("seated_twice", [False, True])
def test_a_guest_who_logs_in_keeps_the_seat_and_the_room(client, host, friend, seated_twice):
    room = guest_who_hosts(client)
    seating.sit(room.pk, friend)
    if seated_twice:
        seating.sit(room.pk, host)
    log_in(client, host.name)
    assert (sitters(room), Room.objects.get().host) == ({0: host, 1: friend}, host)


def test_a_guest_who_registers_keeps_the_seat_and_the_room(client, db):
    room = guest_who_hosts(client)
    sign_up(client, "Yolcu")
    user = User.objects.get(username="Yolcu")
    assert (sitters(room), Room.objects.get().host) == ({0: user}, user)


def test_a_guest_whose_account_cannot_have_the_seat_leaves_it(client, host, friend):
    room = guest_who_hosts(client)
    seating.sit(room.pk, friend)
    room.removed.add(host)
    log_in(client, host.name)
    assert 0 not in sitters(room)
    assert Room.objects.get().host == friend


def test_whoever_loses_a_seat_without_choosing_to_is_told(host, friend):
    room = room_of(host)

    def told_after(act, away_minutes=0):
        friend.notices.all().delete()
        seating.sit(room.pk, friend)
        last_seen(friend, timedelta(minutes=away_minutes))
        act()
        return [notice.text for notice in friend.notices.all()]

    def remove():
        seating.remove(room.pk, host, room.seats.get(user=friend).pk)

    assert told_after(lambda: seating.leave(room.pk, friend.pk)) == []
    assert told_after(tidying.free_forgotten_seats, 20) == told_after(remove, 2) == [notices.FREED]
    assert told_after(remove) == [notices.REMOVED]


def test_an_offer_of_a_rematch_is_told_once_and_not_past_a_block(host, friend):
    match = play_out(table(host, friend, blocker := account("Küskün")))
    Block.objects.create(user=blocker, blocked=host)
    for _again in range(2):
        seating.leave(matchmaking.rematch(match, host).pk, host.pk)
    assert [user.notices.count() for user in (host, friend, blocker)] == [0, 1, 0]
