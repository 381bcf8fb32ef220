import csv
import io
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games.matches.models import DealSet, Match, Result
from tests.tournaments.events import (
    created,
    finish_round,
    later,
    people,
    settle,
    standings,
    started,
    table_of,
    users,
)
from tournaments.models import Chair, Entrant, Round, Table, Tournament
from tournaments.rehearsal import autoplay
from tournaments.running import organising
from tournaments.views.desk import ACTIONS

pytestmark = pytest.mark.django_db

FORM = {
    "name": "  Işık   Kupası ",
    "game": "batak",
    "format": "swiss",
    "rounds": 3,
    "hands": 3,
    "turn_seconds": 30,
    "break_seconds": 60,
    "cap": 16,
    "starts_at": f"{later(days=60):%Y-%m-%d}T20:00",
}


@pytest.fixture(autouse=True)
def _english_pages(client, settings):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"


def url(name, tournament, *more):
    return reverse(f"tournaments:{name}", args=[tournament.code, *more])


@pytest.mark.parametrize(("zone", "utc_hour"), [("", 17), ("Asia/Tokyo", 11)])
def test_the_start_is_typed_in_the_viewers_zone(client, zone, utc_hour):
    client.force_login(people(1)[0])
    page = client.post(reverse("tournaments:create"), FORM | {"zone": zone}, follow=True)
    tournament = Tournament.objects.get()
    assert (tournament.name, tournament.starts_at.astimezone(UTC).hour) == ("Işık Kupası", utc_hour)
    assert f"{utc_hour + 3}:00</time>" in page.text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "yanik", "duplicate": "on"}, "Yanık cannot be played with the same deals"),
        ({"rated": "on"}, "Only staff"),
        ({"rounds": ""}, "from 1 to 15"),
        ({"starts_at": "0001-01-01T00:00"}, "in the past"),
        ({"starts_at": "9999-12-31T23:59"}, "a year ahead"),
        ({"zone": "../x"}, "time zone is not known"),
        ({"name": "\u202e\0"}, "required"),
        ({"description": "a\0"}, "Null"),
        ({"cap": "9" * 30}, "1024"),
    ],
)
def test_the_form_refuses_with_the_reason(client, change, reason):
    client.force_login(people(1)[0])
    assert reason in client.post(reverse("tournaments:create"), FORM | change).text
    assert not Tournament.objects.exists()


def test_the_settings_form_saves_what_it_showed(client):
    tournament = created(
        format="knockout", starts_at=later(days=2).replace(second=0, microsecond=0)
    )
    client.force_login(tournament.organiser)
    form = client.get(url("edit", tournament)).context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    assert client.post(url("edit", tournament), shown | {"cap": 9}).status_code == 302
    saved = Tournament.objects.get()
    assert (saved.cap, saved.starts_at, saved.rounds) == (9, tournament.starts_at, 0)


def test_a_tournament_by_link_is_listed_for_its_own_people_only(client):
    tournament = started(2, private=True)
    bar = reverse("tournaments:bar", args=[table_of(tournament, users(tournament)[0]).match.code])
    assert tournament.code not in client.get(reverse("tournaments:list")).text
    assert tournament.code not in client.get(bar).text
    assert client.get(url("detail", tournament)).status_code == 200
    client.force_login(users(tournament)[0])
    assert tournament.code in client.get(reverse("tournaments:list"), {"tab": "mine"}).text
    assert "Call the organiser" in client.get(bar).text


def test_a_partner_is_found_however_the_name_is_typed(client):
    tournament = created(game="yanik", partners=True)
    partner = User.objects.create_user("Işık")
    client.force_login(people(1)[0])
    assert client.post(url("entry", tournament, "enter"), {"partner": "nobody"}).status_code == 409
    client.post(url("entry", tournament, "enter"), {"partner": " IŞIK "})
    client.force_login(partner)
    assert "asks you" in client.get(url("detail", tournament)).text
    client.post(url("entry", tournament, "accept"), {"entrant": tournament.entrants.get().pk})
    assert tournament.entrants.get().state == "entered"


def test_a_waiting_player_sees_the_commitment_adds_a_seed_and_is_sent_to_the_table(client):
    tournament, players = created(), people(2)
    autoplay.enter_all(tournament, players)
    settle(tournament)
    client.force_login(players[0])
    assert DealSet.objects.get().commitment in client.get(url("detail", tournament)).text
    for seed in ("ab", "ab", "not hex"):
        client.post(url("seed", tournament), {"seed": seed})
    autoplay.start_round(tournament)
    client.post(url("seed", tournament), {"seed": "cd"})
    assert Match.objects.get().deal_set.seeds == ["ab"]
    assert "data-awaited" in client.get(url("detail", tournament)).text


def test_an_unchanged_page_is_not_sent_again(client):
    tournament = created()
    seen = {
        "X-Seen": client.get(url("detail", tournament)).context["version"],
        "HX-Request": "true",
    }
    assert client.get(url("detail", tournament), headers=seen).status_code == 204
    organising.announce(tournament.pk, tournament.organiser, "<b>Çay</b> hazır")
    assert "&lt;b&gt;Çay" in client.get(url("detail", tournament), headers=seen).text


def test_every_page_bears_odd_queries_in_every_phase(client):
    tournament = created(format="league", cut=4)
    autoplay.enter_all(tournament, people(3))
    client.force_login(tournament.organiser)
    odd = {"page": "9" * 40, "round": "0", "q": "\0İ%"}
    views = [
        ("detail", {}),
        ("detail", {"tab": "tables", "round": 2, "q": ""}),
        ("detail", {"tab": "bracket"}),
        ("desk", {"q": ""}),
        ("desk", {"tab": "log"}),
        ("projector", {}),
    ]
    while True:
        for name, query in views:
            assert client.get(url(name, tournament), odd | query).status_code == 200
        if tournament.over:
            break
        autoplay.start_round(tournament)
        finish_round(tournament)
    winner = standings(tournament)[0].people[0]
    assert "Kış Kupası" in client.get(reverse("profiles:profile", args=[winner.username])).text


def test_the_organisers_buttons_refuse_strangers_and_bad_input(client):
    tournament = started(2)
    client.force_login(users(tournament)[0])
    assert client.get(url("desk", tournament)).status_code == 403
    assert {client.post(url("organise", tournament, a)).status_code for a in ACTIONS} == {403}
    client.force_login(tournament.organiser)
    bad = {
        "minutes": "-1",
        "entrant_id": "9" * 30,
        "table_id": "x",
        "text": " ",
        "reason": "x" * 301,
    }
    for action in ACTIONS.keys() - {"pause", "resume"}:
        assert client.post(url("organise", tournament, action), bad).status_code == 409
        assert client.get(url("organise", tournament, action)).status_code == 405
    assert tournament.acts.count() == 1


def test_the_csv_suits_a_turkish_excel_and_names_stay_text(client):
    names = ["Çağrı Işık", "007", "=1+1", "1-2", "Mart 5", "doğru", "Ekim", "a;b"]
    tournament = created(rounds=1)
    autoplay.enter_all(tournament, map(User.objects.create_user, names))
    autoplay.start_round(tournament)
    finish_round(tournament)
    client.cookies.clear()
    expected = {"Çağrı Işık", "'007", "'=1+1", "'1-2", "'Mart 5", "'doğru", "Ekim", "a;b"}
    for file in ("standings.csv", "results.csv"):
        data = client.get(url("download", tournament, file)).content
        assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
        rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=";"))
        assert {row["Katılımcı"] for row in rows} == expected
        assert sum(float(row["Puan"].replace(",", ".")) for row in rows) == 20
        assert b"." not in data
    export = client.get(url("download", tournament, "export.json")).json()
    assert {row["name"] for row in export["standings"]} == set(names)


def played_round(count):
    """One finished round, written straight into the rows: playing 250 matches would take long."""
    tournament = created(cap=count)
    names = [f"{count}-{number}" for number in range(count)]
    accounts = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    entrants = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, user=user, state="entered", lot=lot)
        for lot, user in enumerate(accounts, 1)
    )
    first = Round.objects.create(tournament=tournament, number=1, knockout=False, duplicate=False)
    deal_set = DealSet.objects.create(commitment=str(count))
    matches = Match.objects.bulk_create(
        Match(deal_set=deal_set, result_revision=1, ended_at=datetime.now(UTC)) for _ in names[::4]
    )
    outcome = {"totals": [7, 3, 2, 1], "places": [1, 2, 3, 4], "burns": [0] * 4}
    Result.objects.bulk_create(Result(match=match, revision=1, **outcome) for match in matches)
    tables = Table.objects.bulk_create(
        Table(round=first, number=number, deal_set=deal_set, match=match, sheet=[[7, 3, 2, 1]])
        for number, match in enumerate(matches, 1)
    )
    Chair.objects.bulk_create(
        Chair(round=first, table=tables[n // 4], side=n % 4, entrant=entrant, seed=n)
        for n, entrant in enumerate(entrants)
    )
    Tournament.objects.filter(pk=tournament.pk).update(
        phase="break", round_number=1, due_at=later()
    )
    return tournament, accounts[0]


def test_the_standings_page_makes_as_many_queries_for_1000_as_for_16(client, monkeypatch):
    monkeypatch.setattr("tournaments.reporting.report.KEPT_SECONDS", 10**10)
    counts = []
    for count in (16, 1000):
        tournament, viewer = played_round(count)
        client.force_login(viewer)
        for _first_then_kept in range(2):
            with CaptureQueriesContext(connection) as queries:
                page = client.get(url("detail", tournament))
            counts.append(len(queries))
        assert page.context["page_obj"].paginator.count == count
        assert page.context["page_obj"][0].points == 4
    assert counts[:2] == counts[2:] and counts[1] < counts[0] <= 20


def test_the_admin_finds_a_tournament_by_any_spelling(admin_client):
    tournament = started(2)
    listing = reverse("admin:tournaments_tournament_changelist")
    for words, found in (("KIŞ kupasi", 1), ("p1", 1), ("yaz", 0)):
        assert admin_client.get(listing, {"q": words}).context["cl"].result_count == found
    page = admin_client.get(reverse("admin:tournaments_tournament_change", args=[tournament.pk]))
    assert Match.objects.get().code in page.text and url("desk", tournament) in page.text
    acts = reverse("admin:tournaments_act_changelist")
    assert admin_client.get(acts, {"tournament": tournament.pk}).context["cl"].result_count == 1
    act = reverse("admin:tournaments_act_change", args=[tournament.acts.get().pk])
    assert admin_client.get(act).status_code == 200
    assert admin_client.post(act).status_code == 403
