import pytest

from tournaments.engine.scoring import RoundScores, Side, Sitting, score_round
from tournaments.engine.standings import Row, rank


def table(*sides, sign=1):
    """Each side is (entrant, the scores of its hands), and perhaps more fields."""
    totals = [sum(side[1]) for side in sides]
    built = [
        Side(
            entrant,
            seed=entrant or 0,
            hands=hands,
            total=sum(hands),
            match_place=1 + sum(sign * other > sign * sum(hands) for other in totals),
            **(more[0] if more else {}),
        )
        for entrant, hands, *more in sides
    ]
    return Sitting(1, built, ended=True)


def scored(*tables, number=1, sign=1, **kind):
    round_ = RoundScores(number, list(tables), **{"closed": True} | kind)
    score_round(round_, sign)
    return round_


def points(round_):
    return [side.points for each in round_.tables for side in each.sides]


def ranked(count, *rounds, swiss=True, **changed):
    rows = [Row(e, lot=count + 1 - e, **changed.get(f"e{e}", {})) for e in range(1, count + 1)]
    return rank(rows, rounds, swiss=swiss)


def order(rows):
    return [row.entrant for row in rows]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ((9, 5, 3, -7), [4, 3, 2, 1]),
        ((5, 5, 2, 1), [3.5, 3.5, 2, 1]),
        ((7, 2, 2, 2), [4, 2, 2, 2]),
        ((9, 4, 3), [3, 2, 1]),
        ((9, 4, 4), [3, 1.5, 1.5]),
        ((9, 4), [3, 1]),
        ((4, 4), [2, 2]),
    ],
)
def test_places_are_worth_points_and_ties_share_them(totals, expected):
    assert points(scored(table(*((e, [total]) for e, total in enumerate(totals, 1))))) == expected


def test_in_yanik_the_low_total_has_the_good_margin():
    round_ = scored(table((1, [0]), (2, [30]), (3, [30]), (4, [60]), sign=-1), sign=-1)
    assert [side.margin for side in round_.tables[0].sides] == [40, 0, 0, -40]


def test_someone_who_never_sat_down_is_last_whatever_their_bot_scored():
    round_ = scored(table((1, [9], {"sat": False}), (2, [2]), (3, [1]), (None, [3])))
    assert points(round_) == [0, 3, 2, 4]
    assert order(ranked(3, round_)) == [2, 3, 1]


def test_someone_who_never_sat_down_ranks_below_a_player_with_no_points():
    round_ = scored(table((1, [1], {"forfeited": True}), (2, [9], {"sat": False})))
    assert order(ranked(2, round_)) == [1, 2]


def test_equal_points_go_to_firsts_then_margin_then_lot():
    by_margin = scored(table((1, [9]), (2, [0])), table((3, [5]), (4, [0])))
    assert order(ranked(4, by_margin)) == [1, 3, 4, 2]

    by_lot = scored(table((1, [5]), (2, [0])), table((3, [5]), (4, [0])))
    assert order(ranked(4, by_lot)) == [3, 1, 4, 2]

    first = scored(table((1, [4]), (2, [3]), (None, [2]), (None, [1])))
    second = scored(table((1, [2]), (2, [90]), (None, [91]), (None, [1])), number=2)
    rows = ranked(2, first, second, swiss=False)
    assert [(row.entrant, row.points, row.firsts) for row in rows] == [(1, 6, 1), (2, 6, 0)]


def test_stronger_opponents_come_before_the_margin_in_a_swiss_only():
    first = scored(table((1, [1]), (2, [0])), table((3, [9]), (4, [0])))
    second = scored(table((2, [1]), (None, [0])), table((4, [0]), (None, [1])), number=2)
    assert order(ranked(4, first, second)) == [2, 1, 3, 4]
    assert order(ranked(4, first, second, swiss=False)) == [2, 3, 1, 4]


def test_a_void_match_is_worth_nothing():
    void = table((1, [9]), (2, [0]))
    void.void = True
    assert [row.points for row in ranked(2, scored(void))] == [0, 0]


def duplicate_tables():
    return (
        table((1, [8, 2]), (2, [1, 3]), (3, [2, 4]), (4, [2, 4])),
        table((5, [9, 2]), (6, [2, 5]), (7, [1, 3]), (8, [1, 3])),
        table((9, [-8, 1]), (10, [2, 3]), (11, [2, 4]), (None, [2, 5])),
    )


def test_duplicate_compares_each_hand_with_those_who_held_the_same_cards():
    round_ = scored(*duplicate_tables(), duplicate=True)
    assert [each.sides[0].matchpoints for each in round_.tables] == [2.5, 3.5, 0]
    assert points(round_)[::4] == [62.5, 87.5, 0]
    assert sum(points(round_)) == 50 * 12


def test_duplicate_rewards_the_low_score_where_that_wins():
    tables = table((1, [2]), (2, [9]), sign=-1), table((3, [5]), (4, [8]), sign=-1)
    assert points(scored(*tables, duplicate=True, sign=-1)) == [100, 0, 0, 100]


def test_duplicate_scores_nothing_until_the_round_closes():
    round_ = scored(*duplicate_tables(), duplicate=True, closed=False)
    assert not any(points(round_)) and not any(each.scored for each in round_.tables)


def test_a_lone_duplicate_table_is_compared_within_itself():
    round_ = scored(table((1, [8]), (2, [3]), (None, [1]), (None, [1])), duplicate=True)
    assert points(round_)[:2] == pytest.approx([100, 200 / 3])


def test_thirds_that_add_up_to_the_same_are_a_tie():
    first = table((1, [9]), (2, [5]), (None, [2]), (None, [1]))
    second = table((1, [2]), (2, [5]), (None, [9]), (None, [1]))
    rounds = scored(first, duplicate=True), scored(second, number=2, duplicate=True)
    assert [row.points for row in ranked(2, *rounds)] == [133.33, 133.33]


def test_a_ruling_costs_the_matchpoints():
    tables = duplicate_tables()
    tables[1].sides[0].put_last = True
    assert points(scored(*tables, duplicate=True))[::4] == [62.5, 0, 0]


def semi_finals():
    return scored(
        table((None, [9, 9]), (1, [1, 1]), (2, [2, 2]), (None, [8, 8])),
        table((3, [3, 3]), (4, [6, 0]), (5, [4, 9]), (6, [3, 3])),
        knockout=True,
    )


def through(rows):
    return {row.entrant for row in rows if row.through}


def test_bots_take_no_knockout_place_and_ties_go_to_hands_won_then_seed():
    round_ = semi_finals()
    assert through(ranked(6, round_)) == {1, 2, 4, 5}
    assert [side.place for side in round_.tables[1].sides] == [3, 2, 1, 4]


def test_the_place_of_someone_who_left_goes_to_the_next_person():
    assert through(ranked(6, semi_finals(), e5={"active": False})) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("tables", "seconds"), [(2, {5}), (3, set()), (4, {8, 11}), (5, {14}), (6, set())]
)
def test_tables_of_three_send_their_winners_and_the_best_seconds_that_fill_tables(tables, seconds):
    # The later the table, the better its second did, and the worse its seed.
    played = (table((e, [99]), (e + 1, [e]), (e + 2, [0])) for e in range(1, 3 * tables, 3))
    rows = ranked(3 * tables, scored(*played, knockout=True))
    assert through(rows) == {*range(1, 3 * tables, 3), *seconds}


def test_the_final_decides_the_podium_and_the_disqualified_are_last():
    def rounds():
        final = table((1, [9]), (2, [1]), (4, [2]), (5, [0]))
        return semi_finals(), scored(final, number=2, knockout=True)

    assert order(ranked(6, *rounds())) == [1, 4, 2, 5, 3, 6]
    assert order(ranked(6, *rounds(), e1={"disqualified": True})) == [4, 2, 5, 3, 6, 1]
