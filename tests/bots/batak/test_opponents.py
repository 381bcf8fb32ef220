from random import Random

import numpy as np

from games import bots
from games.bots.batak.opponents import chances_of_ordinary
from games.rules import GAMES
from games.rules.setup import Setup

RULES = GAMES["batak"]


def third_hand(levels, seed, **options):
    rng = Random(seed)
    state = RULES.start(Setup(0, RULES.options_type(**options)))
    for _hand in range(2):
        state = RULES.deal(state, tuple(rng.sample(RULES.pack, 52)))
        while (seat := RULES.turn(state)) is not None:
            state = RULES.apply(state, bots.choose(levels[seat], RULES.view(state, seat), seed))
    return RULES.view(RULES.deal(state, RULES.pack), 0)


def test_two_hands_tell_a_master_from_club_players():
    views = [third_hand(["orta", "usta", "orta", "acemi"], seed) for seed in range(8)]
    _, master, club, beginner = np.mean([chances_of_ordinary(view) for view in views], axis=0)
    assert master < 0.35 and club > 0.65 and beginner > 0.5


def test_a_hand_played_apart_remembers_nothing():
    view = RULES.as_first_hand(third_hand(["orta"] * 4, 1, apart=True))
    assert (chances_of_ordinary(view) == 0.5).all()
