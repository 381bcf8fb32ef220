import html
import itertools
import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.offline.replay import replay
from games.rules import GAMES
from games.scorepads import pads, signals, tidying, views, writing
from games.scorepads.models import Pad
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit

pytestmark = pytest.mark.django_db

NAMES = ["Işık", "İpek", "<b>Can</b>", "Şule"]
HAND = {"declarer": 0, "bid": 7, "tricks": [7, 2, 3, 1]}
OTHER = {"declarer": 1, "bid": 5, "tricks": [4, 4, 5, 0]}
# A line of each game, and what its first seat scores.
LINES = {
    "batak": (OTHER, 4),
    "batak-esli": ({"declarer": 2, "bid": 9, "tricks": [8, 5]}, -9),
    "batak-gommeli": ({"declarer": 0, "bid": 8, "tricks": [9, 7, 0]}, 9),
    "batak-kozmaca": ({"calls": [0, 3, 5, 4], "tricks": [0, 4, 5, 4]}, 50),
    "yanik": ({"penalties": [120, 0, 30, 14]}, 120),
}
ids = (f"change-{number:04}" for number in itertools.count())


def make(game="batak", managed=False, **options):
    return pads.create(game, GAMES[game].options_type(**options), NAMES, managed=managed)


def change(pad, number, line, **more):
    asked = {"id": next(ids), "number": number, "line": line, **more}
    phone = Client(enforce_csrf_checks=True)
    answer = phone.post(f"{pad.write_url}change/", asked, "application/json")
    pad.refresh_from_db()
    return answer.json()


@pytest.mark.parametrize("game", LINES)
def test_a_stranger_keeps_a_game_and_downloads_what_replay_accepts(client, game):
    form = {"game": game, "hands": 1, "seat0": "  Işık \u202e", "seat1": NAMES[2], "fouls": "on"}
    opened, pad = client.post("/yazboz/", form), Pad.objects.get()
    assert opened.url == pad.write_url
    line, score = LINES[game]
    assert change(pad, 0, line | {"note": "x"})["state"]["finished"]
    assert (pad.lines, pad.names[:2]) == ([line], ["Işık", NAMES[2]])
    for page in (client.get(pad.write_url), client.get(pad.read_url)):
        assert "data-match-over" in page.text and NAMES[2] not in page.text
    record = client.get(f"{pad.read_url}record.json").json()
    assert (record["paper"], set(record["points"])) == ([line], {2000})
    assert record["result"]["totals"][0] == score
    assert json.loads(json.dumps(replay(record))) == {"ok": True, **record["result"]}
    assert client.get(f"{pad.read_url}picture.png").content.startswith(b"\x89PNG")


def test_the_read_link_gives_no_way_to_write(client):
    pad = make()
    change(pad, 0, HAND)
    part = client.get(pad.read_url, headers={"HX-Request": "true"})
    others = (pad.read_url, f"{pad.read_url}record.json", f"/yazboz/?like={pad.code}")
    assert not any(pad.write_key in page.text for page in (part, *map(client.get, others)))
    assert client.get(f"/yazboz/w/{pad.code}/").status_code == 404


def test_only_the_read_link_of_a_table_of_friends_has_names_in_its_preview(client):
    def preview(path):
        return " ".join(re.findall(r'<meta property="og:[^>]+>', client.get(path).text))

    own, slip = make(), make(managed=True)
    assert "Işık" in preview(own.read_url) and "picture.png" in preview(own.read_url)
    for path in (own.write_url, slip.write_url, slip.read_url):
        assert "og:title" in preview(path) and not re.search("Işık|yazboz/", preview(path))


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("batak", HAND | {"tricks": [7, 2, 3, 2]}, "toplamı 14"),
        ("batak", HAND | {"bid": 3}, "4 ile 13"),
        ("batak", HAND | {"declarer": 4}, "İhaleyi"),
        ("batak", {"penalties": [1, 2, 3, 4]}, "declarer"),
        ("yanik", {"penalties": [0, -1, 0, 0]}, "-1"),
        ("yanik", {"penalties": [0, 10_000, 0, 0]}, "9999"),
        ("yanik", {"penalties": [0] * 2000}, "2048"),
        ("yanik", None, "boş"),
    ],
)
def test_an_impossible_line_is_refused_with_the_reason(game, line, reason):
    pad = make(game)
    assert reason in change(pad, 0, line)["refused"]
    assert (pad.lines, pad.version) == ([], 0)


def test_a_change_sent_again_is_made_once_even_after_it_was_corrected():
    pad = make()
    change(pad, 0, HAND, id="the-first")
    change(pad, 0, OTHER, was=HAND)
    assert "refused" not in change(pad, 0, HAND, id="the-first")
    assert (pad.lines, pad.version) == ([OTHER], 2)


def test_two_phones_never_overwrite_each_other_unseen(client):
    pad, third = make(), HAND | {"bid": 6}
    change(pad, 0, HAND)
    assert "refused" not in change(pad, 0, HAND)
    answer = change(pad, 0, OTHER)
    assert (answer["code"], answer["state"]["lines"]) == ("conflict", [HAND])
    change(pad, 0, OTHER, was=HAND)
    assert change(pad, 0, third, was=HAND)["code"] == "conflict"
    assert change(pad, 2, third)["code"] == "conflict"
    assert pad.lines == [OTHER]
    assert "<del>İhaleci: Işık · Söz: 7" in client.get(pad.read_url).text


def test_two_phones_that_delete_a_doubled_hand_delete_one():
    pad = make()
    change(pad, 0, HAND)
    change(pad, 1, HAND)
    answers = [change(pad, 0, None, was=HAND, count=2) for _phone in range(2)]
    assert ([each.get("code") for each in answers], pad.lines) == ([None, "conflict"], [HAND])


def test_a_correction_works_the_burns_and_the_pot_out_again():
    pad, burn = make("yanik"), {"penalties": [110, 0, 30, 14]}
    change(pad, 0, burn)
    change(pad, 1, {"penalties": [80, 5, 0, 5]})
    assert (pad.sheet.totals, pad.sheet.burns, pad.sheet.pot) == ((30, 5, 30, 19), (2, 0, 0, 0), 2)
    change(pad, 0, {"penalties": [11, 0, 30, 14]}, was=burn)
    assert (pad.sheet.totals, pad.sheet.pot) == ((91, 5, 30, 19), 0)


def test_a_correction_that_would_cut_off_later_hands_is_refused():
    pad = make(target=13)
    change(pad, 0, OTHER)
    change(pad, 1, OTHER)
    assert "1. elde" in change(pad, 0, HAND | {"tricks": [13, 0, 0, 0]}, was=OTHER)["refused"]
    assert pad.lines == [OTHER, OTHER]


def test_names_and_rules_change_only_from_what_was_seen_and_only_if_the_lines_fit(client):
    pad = make()
    change(pad, 0, HAND)
    change(pad, 1, OTHER)
    path = f"{pad.write_url}terms/"
    seen = html.unescape(re.search(r'name="seen" value="([^"]*)"', client.get(path).text)[1])
    form = {"seen": seen, "hands": 2, "seat0": "Ali"}
    assert "1. elde" in client.post(path, form | {"hands": 1}).text
    assert "adı aynı" in client.post(path, form | {"seat1": "IŞIK", "seat2": "ışık"}).text
    assert client.post(path, form).url == pad.write_url
    assert client.post(path, form | {"seat0": "Veli"}).status_code == 409
    pad.refresh_from_db()
    assert (pad.names[0], pad.sheet.finished) == ("Ali", True)


def test_a_table_sends_its_result_and_the_organiser_takes_only_what_they_saw(
    client, django_capture_on_commit_callbacks
):
    pad, heard = make(managed=True, hands=1), []

    def send(version):
        return client.post(f"{pad.write_url}send/", {"version": version}).status_code

    def listen(pad, **signal):
        heard.append(bool(pad.sent_at))

    signals.changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        assert send(0) == 409
        change(pad, 0, HAND)
        assert (send(0), send(1), send(1)) == (409, 302, 302)
        change(pad, 0, OTHER, was=HAND)
    assert (heard, pad.sent_at) == ([False, True, False], None)
    with pytest.raises(Refused):
        pads.lock(pad.pk, version=2)
    assert pads.lock(pad.pk, version=3).sheet.totals == (4, -5, 5, -5)
    assert change(pad, 0, HAND, was=OTHER)["code"] == "locked"
    pads.unlock(pad.pk)
    assert "refused" not in change(pad, 0, HAND, was=OTHER)
    moved = pads.reseat(pad.pk, NAMES[::-1], new_link=True)
    assert client.get(pad.write_url).status_code == 404
    assert (moved.lines, moved.read_url, moved.names[0]) == ([HAND], pad.read_url, "Şule")


def test_a_typed_code_finds_its_pad(client):
    pad = make()
    typed = f" {pad.write_key[:4]} {pad.write_key[4:8]}-{pad.write_key[8:]} ".upper()
    assert client.get("/yazboz/find/", {"code": typed}).url == pad.write_url
    assert client.get("/yazboz/find/", {"code": f"http://x{pad.read_url}"}).url == pad.read_url
    assert "Bu kodla" in client.get("/yazboz/find/", {"code": "ı\0"}, follow=True).text


def test_limits_refuse_and_lose_nothing(client, monkeypatch):
    monkeypatch.setattr(writing, "MOST_CHANGES", 1)
    monkeypatch.setattr(views, "WRITES", Limit("writes", 2, 10**9))
    monkeypatch.setattr(views, "NEW_PADS", Limit("pads", 0, 10**9))
    pad = make()
    answers = [change(pad, number, HAND).get("code") for number in (0, 1, 1)]
    assert (answers, pad.lines) == ([None, "refused", "too_many"], [HAND])
    page = client.post("/yazboz/", {"game": "batak", "hands": 3, "seat0": "Kerem"})
    assert 'value="Kerem"' in page.text and Pad.objects.count() == 1


def test_old_pads_go_unless_a_tournament_keeps_them():
    def aged(days, version, managed=False):
        pad, then = make(managed=managed), timezone.now() - timedelta(days=days)
        Pad.objects.filter(pk=pad.pk).update(changed_at=then, version=version)
        return pad

    kept = {aged(13, 0), aged(179, 3), aged(999, 0, managed=True)}
    aged(15, 0), aged(181, 3)
    tidying.remove_old_pads()
    assert set(Pad.objects.all()) == kept
