"""What a seat's regions show, keep secret, and send again."""

import random
import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from msgspec.structs import replace

from games import bots
from games.matches import actions, control, store
from games.matches.scene import scene_for
from games.matches.settlement import results
from games.matches.table import regions
from tests.tables import account, play_out, table
from tools.driver.positions import set_up

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
GAMES = pytest.mark.parametrize("game", ["batak", "yanik"])


@pytest.fixture(autouse=True)
def in_turkish():
    with translation.override("tr"):
        yield


def shown(match, seat=0):
    return regions(scene_for(store.load(match.pk), seat))


def text(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def through_a_hand(live):
    """`live` in memory after each move, to the end of the deal."""
    while live.turn is not None:
        move = bots.choose("orta", live.rules.view(live.state, live.turn), 1)
        live.state = live.rules.apply(live.state, move)
        yield live


def with_hidden_cards_moved(live, seat, chance):
    hand = live.state.hand
    others = [cards for at, cards in enumerate(hand.held) if at != seat]
    hidden = [*sum(others, ()), *getattr(hand, "stock", ())]
    chance.shuffle(hidden)
    held = tuple(
        cards if at == seat else tuple(hidden.pop() for _ in cards)
        for at, cards in enumerate(hand.held)
    )
    stock = {"stock": tuple(hidden), "seen": ((),) * 4} if hasattr(hand, "stock") else {}
    return replace(live, state=replace(live.state, hand=replace(hand, held=held, **stock)))


@GAMES
@pytest.mark.parametrize("seat", [1, None])
def test_the_page_is_the_same_wherever_the_hidden_cards_are(game, seat):
    chance = random.Random(3)
    for live in through_a_hand(store.load(table(game=game, hands=2).pk)):
        shuffled = with_hidden_cards_moved(live, seat, chance)
        assert regions(scene_for(live, seat)) == regions(scene_for(shuffled, seat))


@GAMES
def test_a_move_leaves_the_yazboz_alone_and_queries_nothing(game, django_assert_num_queries):
    live = store.load(table(game=game, hands=2).pk)
    first = regions(scene_for(live, 0))
    with django_assert_num_queries(0):
        pages = [regions(scene_for(each, 0)) for each in through_a_hand(live)]
    assert all(page["sheet"] is first["sheet"] for page in pages[:-1])
    for name, html in pages[-1].items():
        assert re.match(rf'<\w+ id="{name}"', html)


@GAMES
def test_only_the_viewers_cards_are_buttons_and_the_result_comes_at_the_end(game):
    match = table(account("Ayşe"), game=game)
    page, live = "".join(shown(match).values()), store.load(match.pk)
    held = re.findall(r'<button[^>]* data-card="(..)"', page)
    assert sorted(held) == sorted(live.rules.held(live.state)[0])
    assert "data-card" not in "".join(shown(match, None).values())
    assert "data-match-over" not in page
    assert "".join(shown(play_out(match)).values()).count("data-match-over") == 1


@GAMES
def test_a_name_stays_text(game):
    match = play_out(table(account("Ayşe"), game=game))
    with store.changing(match.pk) as live:
        for sitter in live.sitters:
            sitter.name = '<u>"%s{0}'
    page = "".join(shown(match).values())
    assert "<u>" not in page
    assert "&lt;u&gt;&quot;%s{0}" in page


def test_each_language_has_its_own_cache():
    match = table(account("Ayşe"))
    assert text(shown(match)["heading"]) == "El 1/1"
    with translation.override("en"):
        assert text(shown(match)["heading"]) == "Hand 1/1"


def finish_with_a_joker(hands, **terms):
    user = account("Ayşe")
    match = table(user, game="yanik", hands=hands, **terms)
    set_up(match, cards="JK", opened="series", carried=(10, 95, 0, 0), fouls=(0, 1, 0, 0))
    with store.changing(match.pk) as live:
        held = (("JK",), ("KS", "3D"), ("2H",), ("9C",))
        hand = replace(live.state.hand, held=held, opened=("series", "pairs", None, None))
        live.state = replace(live.state, hand=hand)
    actions.act(match.pk, user.pk, {"type": "discard", "card": "JK", "version": live.version})
    return shown(match)


def test_the_yazboz_explains_doublings_fouls_and_burns():
    page = finish_with_a_joker(hands=2)
    assert (
        "Çaycı elde kalan: 13 · çift açtı ×2 · jokerle bitildi ×2 · hata cezası +10 "
        "157 ile yandı: 1 puan kaybetti, 18 ile devam ediyor. 62"
    ) in text(page["ending"])
    assert "62 13×4+10 yandı 157→18" in text(page["sheet"])


def test_the_result_shows_points_only_to_people_at_a_table_for_points():
    assert "puan" not in text(finish_with_a_joker(hands=1)["result"])


def test_the_podium_has_every_score():
    result = text(finish_with_a_joker(hands=1, rated=True)["result"])
    assert result.count("puan") == 1 and "Ayşe 2. 10 0 puan" in result
    assert "Ocakçı 1. 4" in result and "Çaycı 4. 157" in result


def test_an_abandoned_match_and_a_changed_result_say_so():
    abandoned, ruled = table(account("Ayşe")), play_out(table(account("Ali")))
    control.abandon(abandoned.pk)
    results.revise(ruled.pk, "ruling", void=True)
    assert "Maç yarıda kaldı" in shown(abandoned)["result"]
    assert "data-mine" not in shown(abandoned)["status"]
    assert "hakem kararından" in shown(ruled)["result"]
