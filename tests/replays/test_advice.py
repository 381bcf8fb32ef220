from string import Formatter

import pytest
from django.utils import translation

from games.bots import bots_of
from games.bots.advice import Advice
from games.replays.advice import tip_of
from games.rules import GAMES
from games.rules.moves import Bid
from games.rules.setup import Setup

CARD_PARAMS = {"card": "QH", "taken": "QH", "suit": "H"}


def view_of(game):
    rules = GAMES[game]
    setup = Setup.of(rules.seats - 1, rules.options_type(), (0,) * rules.seats)
    return rules.view(rules.deal(rules.start(setup), rules.pack), 0)


def fields(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_has_turkish_and_names_its_cards(game):
    view = view_of(game)
    move = GAMES[game].legal_moves(view)[0]
    for code, english in bots_of(game).REASONS.items():
        params = {field: CARD_PARAMS.get(field, 7) for field in fields(english)}
        with translation.override("tr"):
            assert translation.gettext(english) != english
            reason = tip_of(Advice(move, code, params), view).reason
        assert "QH" not in reason
        assert "{" not in reason


def test_a_tip_reads_as_turkish():
    advice = Advice(Bid(0, 6), "bid", {"suit": "C", "tricks": 6.5, "chance": 91, "bid": 6})
    with translation.override("tr"):
        tip = tip_of(advice, view_of("batak"))
    assert tip.move == "6 de."
    assert tip.reason == "Koz Sinek olursa bu kartlar yaklaşık 6,5 el alır; 6 çıkarma şansın %91."
