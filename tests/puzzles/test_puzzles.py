import json
from random import Random

import pytest
from django.urls import reverse

from accounts import lifecycle
from games import bots
from games.catalogue import NAMES
from games.matches import deals
from games.matches.table.words import card_name
from games.puzzles import mining
from games.puzzles.models import Attempt, Puzzle, Supply
from games.rules import GAMES
from tests.tables import account, play_out, table
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db


def mine(game, count=1):
    bots.bots_of(game).warm_up()
    Supply.objects.update_or_create(game=game, defaults={"wanted": count})
    list(mining.supply(Random(1)))
    return Puzzle.objects.filter(game=game).last()


@pytest.mark.parametrize("game", NAMES)
def test_a_new_site_makes_a_puzzle_that_shows_no_hidden_card_and_takes_its_answer(game):
    client, start = logged_in(account("Ayla")), reverse("puzzles:next", args=[game])
    assert client.get(start).status_code == 200 and Supply.objects.get(game=game).wanted
    puzzle = mine(game)
    assert client.get(start).url == puzzle.get_absolute_url() and min(puzzle.costs.values()) > 0
    page, rules = client.get(puzzle.get_absolute_url()), GAMES[game]
    seat = rules.turn(puzzle.state)
    if len(set(rules.pack)) == len(rules.pack) and not rules.has_partners(rules.options_type()):
        hidden = rules.held(puzzle.state)[(seat + 1) % rules.seats]
        assert not any(f'"{card_name(card)}"' in page.text for card in hidden)
    answer = client.post(puzzle.get_absolute_url(), {"move": json.dumps(puzzle.best["move"])})
    assert answer.context["verdict"].is_best and answer.context["record"] == (1, 1)
    assert client.get(start).status_code == 200


def test_only_the_first_answer_counts_and_it_goes_with_the_account():
    puzzle, user = mine("batak"), account("Ayla")
    client, (wrong, cost) = logged_in(user), next(iter(puzzle.costs.items()))
    assert client.post(puzzle.get_absolute_url(), {"move": wrong}).context["verdict"].cost == cost
    client.post(puzzle.get_absolute_url(), {"move": json.dumps(puzzle.best["move"])})
    assert [row["solved"] for row in lifecycle.export(user)["puzzles"]] == [False]
    lifecycle.erase(user)
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("move", ["", "[", "{}", '{"seat":0,"type":"draw"}', "[" * 9999])
def test_a_bad_answer_is_refused_and_not_counted(client, move):
    assert client.post(mine("batak").get_absolute_url(), {"move": move}).status_code == 409
    assert not Attempt.objects.exists()


def test_only_public_matches_whose_deals_are_open_are_looked_through():
    user = account("Ayla")
    public = play_out(table(user))
    play_out(table(user, private=True))
    play_out(table(user, kind="tournament", deal_set=deals.create(shared=True)))
    mine("batak", 3)
    assert Supply.objects.get().after == public.pk
    assert not Puzzle.objects.filter(position__contains="Ayla").exists()
