import subprocess
import sys
from pathlib import Path

import pytest

from games.bots import LEVELS, yanik
from games.rules.moves import Discard, Draw, Swap, Take
from games.rules.yanik.hand import Thrown
from games.rules.yanik.melds import is_foul_discard
from tests.bots.yanik.positions import RULES, after_turn, met_in_play, position, view_of, with_hand

every_level = pytest.mark.parametrize("level", LEVELS)
good_levels = pytest.mark.parametrize("level", ["orta", "usta"])
TABLE = ("run 4H 5H 6H", "set KS KH KD")


@every_level
def test_it_ends_any_turn_with_no_avoidable_foul(level):
    for state in met_in_play()[:: 7 if level == "usta" else 2]:
        seat, ended = RULES.turn(state), after_turn(level, state).hand
        if ended.fouls[seat] > state.hand.fouls[seat]:
            assert ended.fouls[seat] == state.hand.fouls[seat] + 1
            assert all(is_foul_discard(card, ended.melds) for card in ended.held[seat])


@good_levels
def test_it_never_throws_back_the_card_that_it_took(level):
    takes = 0
    for state in met_in_play()[::3]:
        view = view_of(state)
        if view.phase == "draw" and isinstance(yanik.choose(level, view, 0), Take):
            ended = after_turn(level, state).hand
            takes += 1
            assert ended.discards[-1].card != view.discards[-1].card or ended.finisher is not None
    assert takes > 20


@every_level
def test_it_keeps_a_card_that_would_be_a_foul(level):
    state = position("KC 7H 2S 2D 4C 9D JS 3D 8S QH 6C", table=TABLE)
    assert after_turn(level, state).hand.fouls[0] == 0


@every_level
def test_it_does_not_open_over_the_limit(level):
    state = position("2S 3S 4S 5D 5H 5C KC QD 9H AS JH", carried=90)
    ended = after_turn(level, state).hand
    assert (ended.opened[0], ended.fouls[0]) == (None, 0)


@every_level
@pytest.mark.parametrize(
    "state",
    [
        position("2S 3S 4S 5S 5D 5H 5C 9C TC JC AD"),
        position("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"),
        position("2S 2S 5D 5D 9C 9C KH KH 7H JK AD"),
        position("7H 8H 2C", table=TABLE, opened="series"),
        position("9S 9D 2C", table=TABLE, opened="series", top="9H"),
        position("9S 9S 2C", table=["pair 3H 3H"], opened="series", theirs="pairs"),
    ],
)
def test_it_finishes_when_it_can(level, state):
    assert after_turn(level, state).hand.finisher == 0


@good_levels
def test_it_swaps_for_a_joker_that_finishes(level):
    state = position("5C 9S 9D 2H", table=["run 4C JK 6C"], opened="series")
    assert yanik.choose(level, view_of(state), 0) == Swap(0, 0, "5C")
    assert after_turn(level, state).hand.finisher == 0


@good_levels
def test_it_keeps_the_near_meld_whose_cards_are_live(level):
    state = position("8S 9S 8D 9D", table=["run 2H 3H 4H"], opened="series")
    dead = ("7S", "7S", "TS", "TS", "8H", "8H", "8C", "8C", "9H", "9H", "9C", "9C")
    state = with_hand(state, discards=tuple(Thrown(2, card) for card in dead))
    assert yanik.choose(level, view_of(state), 0) in (Discard(0, "8S"), Discard(0, "9S"))


def test_usta_draws_when_the_stock_has_stood_still():
    state = position("7S 8S 2D 4C 9D JH KC QD 3H AS", top="9S")
    assert yanik.choose("usta", view_of(state), 0) == Take(0)
    taken = tuple(Thrown((turn + 3) % 4, "6C", taken=True) for turn in range(8))
    stalled = with_hand(state, discards=taken + state.hand.discards)
    assert yanik.choose("usta", view_of(stalled), 0) == Draw(0)


def test_usta_is_not_swayed_by_what_it_weighed_before():
    views = [view_of(state) for state in met_in_play()[::11]]
    forwards = [yanik.choose("usta", view, 0) for view in views]
    assert [yanik.choose("usta", view, 0) for view in reversed(views)] == forwards[::-1]


def test_warming_up_compiles_all_that_usta_calls():
    from games.bots.yanik.usta import search

    yanik.warm_up()
    for state in met_in_play()[:40]:
        yanik.choose("usta", view_of(state), 0)
    assert yanik.is_warm()
    assert len(search.weigh_turn.signatures) == len(search.weigh_draw.signatures) == 1


def test_the_plain_levels_do_not_load_numba():
    script = (
        "import sys; from games.bots import yanik; from tests.bots.yanik.positions import *;"
        "[after_turn(level, position('2S 5D 9C')) for level in ('acemi', 'orta')];"
        "sys.exit('numba' in sys.modules or yanik.is_warm())"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], check=True)
