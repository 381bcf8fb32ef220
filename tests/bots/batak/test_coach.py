from games.bots import batak
from games.bots.batak import usta
from games.rules.moves import Bid, Pass, Play, Trump
from tests.bots.batak.positions import RULES, dealt, hand_states

STRONG, WEAK = "AK 32 AKQJ92 A32", "5432 432 432 432"


def test_a_sure_bid_is_advised_with_its_chance():
    advice = batak.advise(dealt(STRONG), 1)
    assert (type(advice.move), advice.params["suit"]) == (Bid, "D")
    assert advice.params["chance"] > 95


def test_a_hopeless_bid_costs_about_what_it_loses():
    judgement = batak.judge(dealt(WEAK), Bid(0, 13), 1)
    assert (judgement.better.move, judgement.better.reason) == (Pass(0), "pass_too_weak")
    assert 5 < judgement.cost < 14


def test_the_wrong_trump_is_blamed():
    judgement = batak.judge(dealt(STRONG, calls=(7, 0, 0, 0)), Trump(0, "H"), 1)
    assert judgement.better.move == Trump(0, "D")
    assert judgement.cost > 4


def test_throwing_an_ace_under_a_trump_is_blamed():
    hands = "AK432 A3 65432 2", "- KQJT9 AKQ AKQJT", "Q765 876 JT9 987"
    view = dealt(*hands, calls=(5, 0, 0, 0), trump="D", played="AS QD")
    judgement = batak.judge(view, Play(2, "QS"), 1)
    assert judgement.better.move == Play(2, "5S")
    assert judgement.cost > 0


def test_equal_cards_are_judged_alike():
    view = dealt(STRONG, calls=(7, 0, 0, 0), trump="D")
    assert batak.judge(view, Play(0, "AS"), 1) == batak.judge(view, Play(0, "KS"), 1)


def test_a_forced_card_is_judged_without_a_search(monkeypatch):
    monkeypatch.delattr(usta.Search, "round")
    state = list(hand_states(1))[-2]
    view = RULES.view(state, RULES.turn(state))
    judgement = batak.judge(view, Play(view.seat, view.hand[0]), 1)
    assert (judgement.better.reason, judgement.cost) == ("only_card", 0)


def test_the_masters_move_under_another_seed_is_not_blamed():
    states = [state for seed in range(2) for state in list(hand_states(seed, chaos=0))[:-1]]
    views = [RULES.view(state, RULES.turn(state)) for state in states]
    assert sum(batak.judge(view, batak.choose("usta", view, 1), 2).cost for view in views) < 0.5
