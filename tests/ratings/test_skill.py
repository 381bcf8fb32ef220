from collections import defaultdict
from random import Random

from games.ratings import skill
from games.ratings.skill import Side, Skill, Table
from tools import rating_simulation


def gains(sides, leavers=(), **skills):
    known = defaultdict(Skill, {int(name[1:]): each for name, each in skills.items()})
    moves = skill.moves(Table(sides, frozenset(leavers)), known, defaultdict(dict))
    return {person: move.gain for person, move in moves.items()}


def alone(*places):
    return [Side((person,), 0, place) for person, place in enumerate(places, 1)]


def test_places_move_equal_players_in_order_and_by_nothing_in_sum():
    moved = list(gains(alone(1, 2, 3, 4)).values())
    assert moved == sorted(moved, reverse=True) and moved[1] > 0 and abs(sum(moved)) < 1e-9


def test_beating_a_stronger_player_is_worth_more():
    assert gains(alone(1, 2), p2=Skill(700))[1] > gains(alone(1, 2), p2=Skill(300))[1] > 0


def test_one_side_alone_moves_nothing():
    assert gains([Side((1, 2), 0, 1)]) == {}


def test_a_leaver_is_last_and_never_gains():
    assert gains(alone(1, 2, 3), leavers=[1]) == gains(alone(3, 1, 2))
    assert gains(alone(1, 2), leavers=[1, 2], p1=Skill(300))[1] == 0


def test_a_leavers_partner_keeps_the_result():
    pairs = [Side((1, 2), 0, 1), Side((3, 4), 0, 3)]
    moved = gains(pairs, leavers=[1])
    assert moved[1] < 0 < moved[2] == gains(pairs)[2]


def test_throwing_matches_to_a_friend_farms_neither_a_high_rating_nor_a_settled_one():
    site = rating_simulation.Site([0] * 4, Random(1))
    for _ in range(300):
        site.settle([0, 1, 2, 3])
    assert site.skills[0].mean <= skill.START + 3 * skill.MOST_FROM_ONE + 1e-6
    assert not skill.is_settled(site.skills[0], len(site.held[0]))


def test_it_orders_players_better_than_points_where_people_meet_their_equals(monkeypatch):
    monkeypatch.setattr(rating_simulation, "CHECKPOINTS", (30,))
    (figures,) = rating_simulation.season(Random(1), by_level=True)
    assert figures["rating_correlation"] > max(figures["points_correlation"], 0.7)
    assert figures["rating_predicts"] > figures["points_predict"]
