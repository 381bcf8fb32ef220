from concurrent.futures import ThreadPoolExecutor

import pytest

from games.bots import LEVELS, batak
from games.bots.batak.counting import Count
from games.rules.moves import Bid, Pass, Play, Trump
from tests.bots.batak.positions import RULES, dealt, hand_states

STRONG, WEAK = "AK 32 AKQJ92 A32", "5432 432 432 432"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_bids_on_its_hand(level):
    assert isinstance(batak.choose(level, dealt(STRONG), 1), Bid)
    assert batak.choose(level, dealt(WEAK), 1) == Pass(0)
    assert batak.choose(level, dealt(STRONG, calls=(5, 0, 0, 0)), 1) == Trump(0, "D")


def test_orta_knows_that_a_king_is_master_once_the_ace_is_gone():
    hands = "AK2 432 65432 32", "543 AKQJT AK AKQ", "876 987 QJT JT98"
    view = dealt(*hands, calls=(5, 0, 0, 0), trump="D", played="AS 3S 6S 9S")
    assert batak.choose("orta", view, 0) == Play(0, "KS")


def test_orta_does_not_lead_a_master_into_a_known_ruff():
    hands = "AK432 A3 65432 2", "- KQJT9 AKQ AKQJT", "8765 876 JT9 987"
    view = dealt(
        *hands, calls=(5, 0, 0, 0), trump="D", played="2S QD 5S 9S AC 7C 3C 2C KH 6H 2H AH"
    )
    assert Count(view).voids[1] == {"S"}
    assert batak.choose("orta", view, 0).card != "KS"


@pytest.mark.parametrize(("lead", "call"), [(0, Bid(0, 5)), (9, Pass(0))])
def test_usta_does_not_risk_a_clear_lead_in_the_last_hand(lead, call):
    view = dealt("AKJ42 A32 432 32", length=1, totals=(lead, 0, 0, 0))
    assert batak.choose("usta", view, 1) == call


def test_usta_gives_the_same_moves_from_several_threads():
    views = [RULES.view(state, RULES.turn(state)) for state in list(hand_states(3))[:30]]
    alone = [batak.choose("usta", view, 2**70) for view in views]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda view: batak.choose("usta", view, 2**70), views)) == alone
