from django.test import Client

from clubs import founding, table, tally
from games.matches.settlement import results
from games.rooms import rematches, seating
from games.rooms.models import Room
from tests.clubs.nights import joined, url
from tests.disputes.court import play
from tests.visitors import logged_in


def test_people_meet_in_one_room_by_the_house_rules_and_a_fifth_opens_another(club, owner):
    own, rules = logged_in(owner), {"game": "yanik", "hands": 3, "turn_seconds": 45}
    own.post(url("house_rules", club), rules)
    rooms = [Client().post(url("sit", club), {"name": f"Konuk {n}"}).url for n in range(5)]
    assert len(set(rooms[:4])) == 1 and rooms[4] != rooms[0]
    assert list(Room.objects.values(*rules, "private")) == [rules | {"private": True}] * 2
    own.get(url("table", club))
    there = Client().get(url("table", club), headers={"HX-Request": "true"}).text
    assert "Konuk 4" in there and "Sekreter" in there
    founding.edit(club.pk, owner, by_approval=True)
    assert Client().post(url("sit", club)).status_code == 403
    assert own.post(url("sit", club)).url == own.post(url("sit", club)).url == rooms[4]


def test_the_tally_counts_rematches_outlives_rooms_and_follows_rulings(club, owner, client):
    friend = joined(club, "dost", "Can Dost")
    table.sit(club.pk, owner)
    first = play(seating.start(table.sit(club.pk, friend).pk, owner, "acemi"))
    rematches.rematch(first, owner)
    second = play(seating.start(rematches.rematch(first, friend).pk, owner))
    Room.objects.all().delete()

    def records():
        counted = tally.of(club, "batak")
        own = next(player for player in counted.players if player.name == "Sekreter")
        ((other, record),) = counted.records_of(own)
        return other.name, own.played, record.ahead, record.behind

    results.revise(first.pk, "ruling:1", put_last=[1])
    results.revise(second.pk, "ruling:2", put_last=[0])
    assert records() == ("Can Dost", 2, 1, 1)
    results.revise(second.pk, "ruling:3", void=True)
    assert records() == ("Can Dost", 1, 1, 0)
    page = client.get(url("table", club), {"period": "today", "of": friend.pk})
    assert page.context["chosen"].name == "Can Dost"
