"""Gerisi benim is offered only where no lie of the cards, and no defence, can cost a trick."""

from random import Random

import pytest

from games import bots
from games.rules import GAMES
from games.rules.setup import Setup

HANDS = 150


def positions(rules, rng):
    options = rules.options_type(hands=1)
    state = rules.start(Setup.of(0, options, (1500,) * rules.seats))
    state = rules.deal(state, tuple(rng.sample(rules.pack, len(rules.pack))))
    while (seat := rules.turn(state)) is not None:
        view = rules.view(state, seat)
        yield state, view
        state = rules.apply(state, bots.choose("orta", view, rng.getrandbits(31)))


@pytest.mark.parametrize("game", [name for name in GAMES if name.startswith("batak")])
def test_whoever_may_claim_takes_every_trick_against_any_defence(game):
    rules, rng, claims = GAMES[game], Random(16), 0
    for state, view in (each for _ in range(HANDS) for each in positions(rules, rng)):
        if not rules.may_claim(view):
            continue
        claims += 1
        while (seat := rules.turn(state)) is not None:
            now = rules.view(state, seat)
            defence = rng.choice(rules.legal_moves(now))
            move = rules.claimed_move(state) if now.mover == view.mover else defence
            state = rules.apply(state, move)
        due = view.won[view.mover] + len(view.cards_of(view.mover))
        assert rules.view(state, view.seat).won[view.mover] == due
    assert claims > 10


def test_yanik_has_no_claim():
    rules = GAMES["yanik"]
    assert not any(rules.may_claim(view) for _state, view in positions(rules, Random(1)))
