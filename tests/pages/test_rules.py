"""The pictured examples say what the rules do."""

import re

import pytest
from django.template.loader import get_template
from django.urls import reverse

from games.rules.batak.trick import playable
from games.rules.moves import Meld
from games.rules.yanik.melds import is_valid


def examples(template, pattern):
    found = re.findall(pattern, get_template(f"{template}.html").template.source)
    assert found
    return found


def test_the_ticked_cards_are_the_playable_ones():
    for example in examples("batak/rules", r'trick="(.*?)" hand="(.*?)" legal="(.*?)"'):
        trick, hand, legal = (tuple(cards.split()) for cards in example)
        assert playable(hand, trick, trump="S", trump_played=False) == legal


def test_the_melds_shown_as_allowed_are_the_valid_ones():
    for cards, wrong in examples("yanik/_rules_play", r'meld="(.*?)"( wrong=True)?'):
        readings = [Meld(kind, tuple(cards.split())) for kind in ("run", "set", "pair")]
        assert any(map(is_valid, readings)) == (not wrong), cards


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_a_rules_page_opens_its_table(client, game):
    page = client.get(reverse("pages:rules", args=[game])).text
    assert f'href="{reverse("rooms:quick", args=[game])}"' in page
    assert "Ev kuralları" in page
