"""The pictured examples say what the rules do."""

import re

import pytest
from django.template.loader import get_template
from django.urls import reverse

from games.rules import GAMES
from games.rules.batak.trick import playable
from games.rules.moves import Meld
from games.rules.yanik.melds import is_valid


def examples(template, pattern):
    found = re.findall(pattern, get_template(f"{template}.html").template.source)
    assert found
    return found


@pytest.mark.parametrize("template", ["batak/_rules_tricks", "batak-esli/rules"])
def test_the_ticked_cards_are_the_playable_ones(template):
    for example in examples(template, r'trick="(.*?)" hand="(.*?)" legal="(.*?)"'):
        trick, hand, legal = (tuple(cards.split()) for cards in example)
        assert playable(hand, trick, trump="S", trump_played=False) == legal


def test_the_melds_shown_as_allowed_are_the_valid_ones():
    for cards, wrong in examples("yanik/_rules_play", r'meld="(.*?)"( wrong=True)?'):
        readings = [Meld(kind, tuple(cards.split())) for kind in ("run", "set", "pair")]
        assert any(map(is_valid, readings)) == (not wrong), cards


def rows_of(game):
    def numbers(text):
        return tuple(map(int, re.findall(r"-?\d+", text.replace("\N{MINUS SIGN}", "-"))))

    rows = examples(f"{game}/rules", r'_rules_row.html" with (.*?) %}')
    return GAMES[game], GAMES[game].options_type(), [numbers(row) for row in rows]


def test_the_scores_in_the_examples_are_those_of_the_rules():
    rules, options, rows = rows_of("batak-esli")
    for ours, theirs, *scores in rows:
        assert rules.hand_scores(options, 0, 9, (ours, theirs, 0, 0)) == tuple(scores * 2)
    rules, options, (won, scores) = rows_of("batak-gommeli")
    assert rules.hand_scores(options, 0, 9, won) == scores
    rules, options, (said, won, scores) = rows_of("batak-kozmaca")
    assert rules.call_scores(options, said, won) == scores


@pytest.mark.parametrize("game", GAMES)
def test_a_rules_page_opens_its_table(client, game):
    page = client.get(reverse("pages:rules", args=[game])).text
    assert f'href="{reverse("rooms:quick", args=[game])}"' in page
    assert "Ev kuralları" in page
