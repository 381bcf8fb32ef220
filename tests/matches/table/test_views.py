from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from accounts import sanctions
from accounts.models import Sanction
from tests.tables import account, table
from tests.visitors import logged_in
from tools.driver.positions import set_up

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def arranged(cards, by, viewer=None):
    user = account("Ayşe")
    match = table(user, game="yanik")
    set_up(match, cards=cards)
    return logged_in(viewer or user).get(f"/table/{match.code}/arrange/", {"by": by})


def test_sorting_finds_the_best_melds():
    answer = arranged("5H 6H 7H 7S 7D 8H 2C", "series").json()
    assert answer == {"groups": [["5H", "6H", "7H", "8H"]], "loose": ["7S", "7D", "2C"]}


def test_sorting_on_ones_turn_spares_a_card_for_the_discard():
    assert arranged("5H 6H 7H 8H 9S 9D 9C", "series").json()["loose"] == ["5H"]


def test_a_spectator_has_nothing_to_sort():
    assert arranged("5H 5H 7H", "pairs", account("Ali")).json() == {"groups": [], "loose": []}


@pytest.mark.parametrize(("game", "by"), [("yanik", ""), ("yanik", "\0"), ("batak", "series")])
def test_an_unknown_way_of_sorting_is_refused(client, game, by):
    answer = client.get(f"/table/{table(game=game).code}/arrange/", {"by": by})
    assert answer.status_code == 409
    assert "Kartlar bu şekilde dizilemez." in answer.text


def test_a_suspended_player_reads_why_and_cannot_move():
    user = account("Ayşe")
    url, client = f"/table/{table(user).code}/", logged_in(user)
    until = timezone.now() + timedelta(days=1)
    sanctions.impose(user.pk, Sanction.Kind.SUSPEND, until, "", "test")
    assert client.get(url).status_code == 403
    assert client.post(f"{url}act/", {"type": "ready"}, "application/json").status_code == 403


def test_any_page_can_show_cards_with_their_spoken_names():
    with translation.override("tr"):
        html = Template('{% load cards %}{% cards "TH JK" %}').render(Context())
    assert 'aria-label="Kupa 10"><b>10</b>' in html
    assert 'aria-label="Joker"' in html
    assert "data-card" not in html
