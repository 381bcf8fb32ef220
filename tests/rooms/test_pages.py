import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Block
from games.matches.models import Match
from games.rooms import chat, crowd, seating
from games.rooms.models import ChatLine, Room
from tests.tables import account, table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
ROOM = {"game": "yanik", "hands": 3, "turn_seconds": 30, "fouls": "on"}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.parametrize(
    ("typed", "name"), [("", "Sen"), ("  ", "Sen"), (" İlkay  Işık ", "İlkay Işık")]
)
def test_quick_play_seats_a_guest_against_three_bots(client, typed, name):
    assert "Bilgisayarla Oyna" in client.get("/play/yanik/").text
    response = client.post("/play/yanik/", {"name": typed})
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert [seat.level or seat.name for seat in match.seats.all()] == [name, "orta", "orta", "orta"]
    assert (match.hands, match.turn_seconds, match.rated, match.fouls) == (11, None, False, True)


def test_quick_play_deals_from_the_commitment_shown_and_starts_once(client):
    page = client.get("/play/batak/").text
    ticket = re.search(r'name="ticket" value="(.+?)"', page)[1]
    for _ in range(2):
        client.post("/play/batak/", {"ticket": ticket, "seed": "abc"})
    deal_set = Match.objects.get().deal_set
    assert (deal_set.commitment in page, deal_set.secret in page) == (True, False)
    assert deal_set.seeds == ["abc"]


def test_a_used_ticket_never_gives_the_same_deals_again(client):
    ticket = re.search(r'name="ticket" value="(.+?)"', client.get("/play/batak/").text)[1]
    for visitor in (client, Client()):
        visitor.post("/play/batak/", {"ticket": ticket})
    assert len({match.deal_set.secret for match in Match.objects.all()}) == 2


@pytest.mark.parametrize(
    "wrong",
    [
        {"hands": 0},
        {"hands": 22},
        {"game": "okey"},
        {"turn_seconds": 1},
        {"name": "a" * 21},
        {"name": "a\x00"},
        {"rated": "on"},
    ],
)
def test_a_wrong_room_is_refused_in_the_form(client, wrong):
    response = client.post("/rooms/new/", ROOM | wrong)
    assert (response.status_code, "errorlist" in response.text) == (400, True)
    assert not Room.objects.exists()


def test_batak_has_no_partners_whatever_was_ticked(client):
    client.post("/rooms/new/", ROOM | {"game": "batak", "partners": "on"})
    assert not Room.objects.get().partners


@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("sit", {"index": 4}),
        ("sit", {"index": "x"}),
        ("bot", {}),
        ("bot", {"index": 1, "level": "tanrı"}),
        ("remove", {"seat": 10**30}),
    ],
)
def test_a_wrong_press_in_a_room_is_refused(client, action, data):
    url = client.post("/rooms/new/", ROOM).url
    assert client.post(f"{url}{action}/", data, headers=HTMX).status_code == 409
    assert Room.objects.get().seats.count() == 1


def test_the_lobby_lists_public_tables_by_game_in_a_fixed_number_of_queries(
    client, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(crowd, "KEPT_SECONDS", 600)
    crowd.current()

    def visit():
        with CaptureQueriesContext(connection) as queries:
            return client.get("/lobby/?game=batak").text, len(queries)

    def add(name, **terms):
        terms = {"game": "batak", "turn_seconds": 30} | terms
        with django_capture_on_commit_callbacks(execute=True):
            return seating.open_room(account(name), **terms).code, table(**terms).code

    shown, (_, few) = add("a"), visit()
    hidden = (*add("b", private=True), *add("c", game="yanik"), table(kind="tournament").code)
    shown += add("d") + add("e")
    page, many = visit()
    assert few == many
    assert visit()[1] == 0
    assert [code in page for code in shown + hidden] == [True] * 6 + [False] * 5


class TestChat:
    @pytest.fixture(autouse=True)
    def _table(self):
        self.writer, self.reader = account("Yazan"), account("Okuyan")
        self.url = f"/table/{table(self.writer, self.reader).code}/chat/"
        self.writing, self.reading = client_of(self.writer), client_of(self.reader)

    def say(self, **data):
        return self.writing.post(self.url, data, headers=HTMX)

    def test_text_stays_text(self):
        self.say(text="<img src=x> ığ\r\n\u202e\x00ş")
        assert "&lt;img src=x&gt; ığ ş" in self.reading.get(self.url).text

    def test_a_phrase_is_read_in_the_readers_language(self):
        self.say(phrase="luck")
        self.reading.cookies["django_language"] = "en"
        assert "Good luck!" in self.reading.get(self.url).text

    def test_length_and_rate_are_limited(self):
        assert "200" in self.say(text="a" * 201).text
        assert not ChatLine.objects.exists()
        answers = [self.say(text="a").status_code for _ in range(2 * chat.LINES.count + 1)]
        assert answers.count(200) >= chat.LINES.count
        assert 429 in answers

    def test_muting_and_blocking_hide_a_writer(self):
        self.say(text="duyulsun")
        assert "duyulsun" not in self.reading.post(f"{self.url}mute/0/").text
        assert "duyulsun" in self.reading.post(f"{self.url}mute/0/", {"hear": 1}).text
        Block.objects.create(user=self.reader, blocked=self.writer)
        assert "duyulsun" not in self.reading.get(self.url).text

    def test_a_spectator_neither_reads_nor_writes(self):
        spectator = client_of(account("İzleyen"))
        assert spectator.get(self.url).status_code == 403
        assert spectator.post(self.url, {"text": "koz maça"}).status_code == 403
