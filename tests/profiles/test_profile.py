import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import ledger
from games.matches import access, control, deals, store
from games.matches.models import Match
from games.matches.settlement import results
from games.profiles import graph, history
from games.profiles.summary import summaries
from games.rules import GAMES
from tests.tables import account, play_out, table
from tests.visitors import guest_at_a_table, logged_in

pytestmark = pytest.mark.django_db


def summarise(person, game):
    return next(each for each in summaries(person) if each.game is game)


def ended(*users, **terms):
    match = table(*users, **terms)
    control.abandon(match.pk)
    return match


def test_a_profile_is_found_by_any_spelling_and_a_guest_has_none(client):
    account("Işık Öğüt")
    guest, match = guest_at_a_table(client)
    assert client.get("/players/IŞIK ÖĞÜT/").status_code == 200
    for missing in ("kimse", guest.username, "a%00b", "Işık Öğüt/points/okey"):
        assert client.get(f"/players/{missing}/").status_code == 404
    assert match.get_absolute_url() in client.get(reverse("profiles:mine")).text


def test_the_history_agrees_with_the_rules_of_access():
    person, friend = account("Deniz"), account("Arkadaş")
    ended(person)
    ended(person, friend, private=True)
    ended(person, private=True)
    table(person)
    ended(person, deal_set=deals.create(shared=True))
    played = Match.objects.filter(seats__user=person)
    staff, stranger = account("Hakem", is_staff=True), account("Yabancı")
    for viewer, count in ((person, 5), (staff, 5), (friend, 4), (stranger, 3), (None, 3)):
        listed = list(history.matches_of(person, viewer))
        assert len(listed) == count
        assert {seat.match for seat in listed if seat.has_replay} == {
            match for match in played if access.may_replay(match, viewer)
        }


def test_a_private_matchs_address_reaches_no_stranger(client):
    person = account("Deniz")
    match = play_out(table(person, rated=True, private=True))
    for url in ("/players/Deniz/", "/players/Deniz/points/batak/"):
        assert match.code not in client.get(url).text
    assert match.code in logged_in(person).get("/players/Deniz/points/batak/").text


def test_a_score_is_hidden_until_its_deals_are_opened(client):
    match = play_out(table(account("Deniz"), deal_set=deals.create(shared=True)))
    assert "· toplam" not in client.get("/players/Deniz/").text
    assert summarise(match.seats.first().user, GAMES["batak"]).matches == 0
    deals.open_shared(match.deal_set_id)
    assert "· toplam" in client.get("/players/Deniz/").text


def test_statistics_follow_the_official_result():
    person = account("Deniz")
    match = play_out(table(person, rated=True, hands=3))
    seat, summary = person.seats.get(), summarise(person, GAMES["batak"])
    assert (summary.matches, summary.rated, summary.places[seat.place - 1]) == (1, 1, 1)
    assert summary.statistics == seat.statistics == match.rules.tally(store.live_of(match).state, 0)
    assert (summary.graph.first, summary.graph.last) == (1500, 1500 + seat.payout)
    assert summarise(person, GAMES["yanik"]).matches == 0
    results.revise(match.pk, "ruling", void=True)
    assert summarise(person, GAMES["batak"]).matches == 0


def test_the_ledgers_running_balance_holds_on_a_later_page(client):
    person = account("Deniz")
    for number in range(52):
        ledger.post(person.pk, "yanik", -1, "burn", f"burn:{number}")
    page = client.get("/players/Deniz/points/yanik/?page=2").context["page_obj"]
    assert [entry.balance for entry in page] == [1498, 1499, 1500]


def drawn(*values):
    return graph.draw([(timezone.now(), value) for value in values])


def test_the_graph_fills_its_box_and_a_flat_one_lies_in_the_middle():
    assert drawn(1500) is None
    assert drawn(1500, 1540, 1520).line == "0.0,100.0 150.0,0.0 300.0,50.0"
    assert drawn(1500, 1500).line == "0.0,50.0 300.0,50.0"


@pytest.mark.parametrize(
    "url", ["/players/Deniz/", "/players/Deniz/points/batak/", "/leaderboard/batak/"]
)
def test_the_number_of_queries_does_not_grow(url):
    person = account("Deniz")
    client, counts = logged_in(person), []
    for numbers in (range(1), range(1, 8)):
        for number in numbers:
            rival = account(f"Rakip {number}")
            ended(person, rival)
            for user in (person, rival):
                ledger.post(user.pk, "batak", number, "payout", f"{user.pk}:{number}")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
