import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from games.matches import actions, control, presence
from games.matches.models import LoggedMove
from games.matches.records import record_of
from games.matches.settlement import results
from games.replays.film import _maker
from games.replays.story import Story
from games.rules import GAMES
from games.rules.moves import move_to_json
from games.rules.record import parse_record, steps
from tests.records import move_without_opening
from tests.tables import account, table, until_a_person_is_on_turn

pytestmark = [pytest.mark.usefixtures("english"), pytest.mark.any_database]


def page(client, match, **query):
    return client.get(reverse("replays:replay", args=[match.code]), query)


def frames(client, match, deal=0):
    film = client.get(reverse("replays:film", args=[match.code]), {"deal": deal}).json()
    return [{name: film["parts"][at] for name, at in frame.items()} for frame in film["frames"]]


def faces(html):
    return tuple(re.findall(r'data-face="(\w+)"', html))


@pytest.mark.parametrize("game", GAMES)
def test_every_frame_shows_all_the_hands_of_its_moment(client, played, game):
    match = played(game=game, hands=2)
    record = parse_record(record_of(match))
    shown = [frame for deal in range(len(record.deals)) for frame in frames(client, match, deal)]
    for frame, step in zip(shown, steps(record), strict=True):
        hands = tuple(faces(frame[f"seat-{seat}"]) for seat in range(match.rules.seats))
        assert hands == record.rules.held(step.state)
        if card := getattr(step.move, "card", None):
            marked = re.findall(r"<mark>.*?</mark>", "".join(frame.values()), re.S)
            assert card in faces("".join(marked))
    totals = re.findall(r"<td><b>(-?\d+)</b></td>", shown[-1]["sheet"].partition("<tfoot>")[2])
    assert list(map(int, totals)) == [match.seats.get(index=at).total for at, *_ in match.sides]


def test_a_whole_trick_stays_on_the_table_and_its_winner_is_named(client, played):
    match = played()
    moves = record_of(match)["deals"][0]["moves"]
    lead = next(at for at, move in enumerate(moves) if move["type"] == "play")
    frame = frames(client, match)[lead + 4]
    for move in moves[lead : lead + 4]:
        assert faces(frame[f"front-{move['seat']}"]) == (move["card"],)
    assert f"{match.seats.get(index=moves[lead + 4]['seat']).name} took" in frame["caption"]


def test_each_move_says_who_made_it(client, played):
    match = played()
    for frame, logged in zip(frames(client, match)[1:], match.moves.all(), strict=True):
        assert ("own move" if logged.seat == 0 else "bot&#x27;s move") in frame["caption"]
    with translation.override("tr"):
        timed_out = _maker(LoggedMove(by="timeout", think_ms=30_240))
    assert timed_out == "Süre doldu, otomatik oynandı · 30,2 sn"


def test_a_failed_opening_and_a_void_deal_are_told(client, ayse):
    match = table(ayse, *map(account, ["Bora", "Cem", "Duru"]), game="yanik")
    live = until_a_person_is_on_turn(match)
    message = {"type": "open", "melds": []}
    while live.deals == 1:
        actions.act(match.pk, live.sitters[live.turn].user_id, message | {"version": live.version})
        live = until_a_person_is_on_turn(match)
        message = move_to_json(move_without_opening(live.rules.view(live.state, live.turn)))
    control.abandon(match.pk)
    match.refresh_from_db()

    shown = frames(client, match)
    assert "tried to open, and failed. A foul: 10 points." in shown[1]["caption"]
    assert "Nobody opened, so the hand is dealt again." in shown[-1]["caption"]
    assert Story(match).chapters == [(0, 0, 0), (1, 0, 1)]
    assert "Hand 1, deal 2" in page(client, match).text


def test_any_address_gives_the_nearest_moment(client, played):
    match = played(hands=2)
    last = match.moves.filter(deal=1).count() - 1
    for deal, move, moment in [
        ("1", "7", (1, 7)),
        ("1", "", (1, None)),
        (" 1", "0000000000007 ", (1, 7)),
        ("99", "9" * 5000, (1, last)),
        ("-1", "-1", (0, None)),
        ("iki", "1.5", (0, None)),
        ("\0", "²", (0, None)),
    ]:
        assert page(client, match, deal=deal, move=move).context["moment"] == moment


def test_there_is_no_film_of_a_deal_that_was_not_dealt(client, played):
    address = reverse("replays:film", args=[played().code])
    for deal in ["1", "-1", "x", ""]:
        assert client.get(address, {"deal": deal}).status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_a_match_abandoned_before_its_first_move_has_all_its_pages(client, start, game):
    match = start(game=game)
    control.abandon(match.pk)
    assert "was abandoned" in page(client, match, move=3).text
    assert "before a hand was scored" in client.get(f"/replay/{match.code}/review/").text
    assert 'data-hand="0" data-redeal="0"' in client.get(f"/replay/{match.code}/verify/").text


def test_a_ruling_is_noted_until_it_is_reversed(client, played):
    match = played()
    winner = match.seats.order_by("place")[0]
    results.revise(match.pk, "ruling", put_last=[winner.index])
    assert f"4. {winner.name}" in page(client, match).text
    results.revise(match.pk, "void", void=True)
    assert "declared void" in page(client, match).text
    results.revise(match.pk, "appeal")
    assert "data-ruled" not in page(client, match).text


def test_only_a_player_is_offered_a_dispute_at_this_moment(client, played):
    match = played()
    link = reverse("disputes:file", args=[match.code]) + "?deal=0&amp;move=4"
    assert link in page(client, match, move=4).text
    assert link not in page(Client(), match, move=4).text


def test_the_embedded_page_has_no_frame(client, played):
    match = played()
    assert "site-header" in page(client, match).text
    embedded = page(client, match, embed=1).text
    assert 'id="replay"' in embedded
    assert "site-header" not in embedded


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_name_shows_at_once_and_stays_text(client, played, ayse, game):
    match = played(game=game)
    assert "Ayşe" in frames(client, match)[0]["seat-0"]
    presence.rename(ayse.pk, "<i>100%</i>", guest=True)
    everything = "".join(html for frame in frames(client, match) for html in frame.values())
    assert "&lt;i&gt;100%" in everything
    assert "<i>100" not in everything + page(client, match).text
    assert "Ayşe" not in everything


def test_a_player_with_no_name_is_told_of_as_a_guest(client, ayse, played):
    match = played()
    presence.rename(ayse.pk, "Sen")
    told = str(frames(client, match))
    assert "Guest played" in told
    assert "Sen played" not in told
