from random import Random
from string import Formatter

import msgspec
import pytest

from games.bots import yanik
from games.rules.moves import Collect, Discard, Draw, Open, Take
from tests.bots.yanik.positions import RULES, met_in_play, position, view_of

TABLE = ("run 4H 5H 6H", "set KS KH KD")
LOOSE = "KC 7H 2S 2D 4C 9D JS 3D 8S QH 6C"


def assert_can_be_worded(advice):
    fields = {field for _, field, _, _ in Formatter().parse(yanik.REASONS[advice.reason]) if field}
    assert fields <= advice.params.keys()
    msgspec.json.encode(advice)


def test_advice_is_ustas_move_with_a_reason_and_is_never_blamed():
    reasons = set()
    for state in met_in_play()[::7]:
        view = view_of(state)
        advice = yanik.advise(view, 0)
        assert advice.move == yanik.choose("usta", view, 0)
        assert yanik.judge(view, advice.move, 0).cost == 0
        assert_can_be_worded(advice)
        reasons.add(advice.reason)
    assert len(reasons) >= 10


def test_any_accepted_move_can_be_judged():
    rng = Random(0)
    for state in met_in_play()[::9]:
        view = view_of(state)
        for move in {rng.choice(RULES.legal_moves(view)), yanik.choose("orta", view, 0)}:
            judgement = yanik.judge(view, move, 0)
            assert 0 <= judgement.cost < 150
            assert_can_be_worded(judgement.better)
            RULES.apply(state, judgement.better.move)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Discard(0, "KC"), "foul_discard"),
        (Collect(0), "failed_opening"),
        (Open(0, ()), "failed_opening"),
    ],
)
def test_a_foul_costs_ten(move, reason):
    judgement = yanik.judge(view_of(position(LOOSE, table=TABLE)), move, 0)
    assert (judgement.cost, judgement.better.reason) == (10, reason)


def test_nothing_is_a_foul_at_a_table_without_fouls():
    assert yanik.judge(view_of(position(LOOSE, table=TABLE, fouls=False)), Collect(0), 0).cost == 0


def test_passing_up_a_finish_is_blamed():
    state = position("9S 9D KC", table=["run 4H 5H 6H"], opened="series", top="9H", hands=1)
    judgement = yanik.judge(view_of(state), Draw(0), 0)
    assert (judgement.better.move, judgement.better.reason) == (Take(0), "take_to_finish")
    assert judgement.cost > 5


def test_a_discard_as_good_as_the_best_is_not_blamed():
    view = view_of(position("2S 3S 4S 6D 7D 9H 9C 5H 6H KC KS", hands=1))
    assert (
        yanik.judge(view, Discard(0, "KC"), 0).cost
        == yanik.judge(view, Discard(0, "KS"), 0).cost
        == 0
    )
    assert yanik.judge(view, Discard(0, "3S"), 0).cost > 0
