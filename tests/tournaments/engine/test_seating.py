from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tournaments.engine.seating import knockout, league, swiss
from tournaments.engine.seating.designs import design
from tournaments.engine.seating.history import History


def field(count):
    return list(range(1, count + 1))


def repeats(rounds):
    met = Counter(p for tables in rounds for t in tables for p in combinations(sorted(t), 2))
    return sum(met.values()) - len(met)


def play_swiss(count, rounds, seed, size=4):
    rng, history, points, played = Random(seed), History(size), dict.fromkeys(field(count), 0), []
    for _ in range(rounds):
        played.append(swiss.seat(sorted(points, key=lambda e: -points[e]), history, rng))
        for table in played[-1]:
            history.record(history.in_seats(table))
            for earned, entrant in enumerate(rng.sample(table, len(table))):
                points[entrant] += earned
    return played, history


def assert_well_seated(rounds, count, size=4):
    bots_met = Counter(dict.fromkeys(field(count), 0))
    for tables in rounds:
        assert sorted(e for table in tables for e in table) == field(count)
        assert len(tables) == -(-count // size)
        assert max(map(len, tables)) - min(map(len, tables)) <= 1
        for table in tables:
            bots_met.update(dict.fromkeys(table, size - len(table)))
    assert max(bots_met.values()) - min(bots_met.values()) <= 1


@pytest.mark.parametrize(
    ("count", "rounds"), [(16, 5), (20, 5), (32, 7), (36, 9), (15, 5), (48, 7)]
)
def test_a_league_repeats_no_pair(count, rounds):
    planned = league.plan(field(count), rounds, History(4), Random(1))
    assert len(planned) == rounds
    assert_well_seated(planned, count)
    assert repeats(planned) == 0


@pytest.mark.parametrize(("tables", "rounds"), [(4, 5), (5, 5), (7, 7), (8, 9), (9, 9), (16, 17)])
def test_each_construction_is_a_design(tables, rounds):
    built = design(tables, 4)
    assert len(built) == rounds
    assert all(sorted(e for t in each for e in t) == list(range(tables * 4)) for each in built)
    assert repeats(built) == 0


@pytest.mark.parametrize(("count", "rounds"), [(9, 4), (12, 4), (15, 5), (18, 5), (27, 10)])
def test_a_league_at_tables_of_three_repeats_no_pair(count, rounds):
    planned = league.plan(field(count), rounds, History(3), Random(1))
    assert_well_seated(planned, count, 3)
    assert len(planned) == rounds and repeats(planned) == 0


@pytest.mark.parametrize("count", [2, 4, 5, 7, 11])
def test_every_format_seats_tables_of_three(count):
    assert_well_seated(play_swiss(count, 4, seed=count, size=3)[0], count, 3)
    assert_well_seated(league.plan(field(count), 4, History(3), Random(count)), count, 3)
    assert_well_seated([knockout.seat(field(count), History(3))], count, 3)


@pytest.mark.parametrize("pairs", [2, 5, 6, 9])
def test_a_league_of_pairs_is_a_round_robin(pairs):
    planned = league.plan(field(pairs), pairs - 1 + pairs % 2, History(2), Random(1))
    assert_well_seated(planned, pairs, 2)
    assert repeats(planned) == 0


@pytest.mark.parametrize(
    ("count", "rounds", "size"), [(32, 5, 4), (64, 7, 4), (12, 5, 2), (24, 4, 3)]
)
def test_a_swiss_repeats_no_pair_and_balances_seats(count, rounds, size):
    played, history = play_swiss(count, rounds, seed=count, size=size)
    assert repeats(played) == 0
    in_one_seat = [max(history.seats[e, seat] for seat in range(size)) for e in field(count)]
    assert max(in_one_seat) <= -(-rounds // size) + 1


def test_a_swiss_seats_neighbours_in_the_standings_together():
    assert swiss.seat(field(8), History(4), Random(1)) == [[1, 2, 3, 4], [5, 6, 7, 8]]
    tables = swiss.seat(field(12), History(4, [[1, 4, 98, 99]]), Random(1))
    assert sorted(map(sorted, tables)) == [[1, 2, 3, 5], [4, 6, 7, 8], [9, 10, 11, 12]]


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7, 9, 10, 11, 13, 18])
def test_bots_are_spread_evenly_and_met_in_turn(count):
    assert_well_seated(play_swiss(count, 4, seed=count)[0], count)
    assert_well_seated(league.plan(field(count), 4, History(4), Random(count)), count)


def test_a_league_keeps_its_plan_when_one_leaves_or_takes_a_free_place():
    planned = league.plan(field(16), 5, History(4), Random(1))
    assert league.keep(planned, field(15), 4) == [
        [[e for e in table if e != 16] for table in tables] for tables in planned
    ]
    assert repeats(league.keep(planned, [*field(15), 99], 4)) == 0
    assert league.keep(planned, field(17), 4) is None
    assert league.keep(planned, field(12), 4) is None


def test_a_knockout_keeps_the_strongest_apart():
    assert knockout.seat(field(8), History(4)) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert knockout.seat(field(5), History(4)) == [[1, 4], [2, 3, 5]]
    assert knockout.seat(field(3), History(2)) == [[1], [2, 3]]


def test_a_knockout_gives_the_bots_to_those_who_have_not_had_them():
    assert knockout.seat(field(3), History(2, [[1, None]])) == [[2], [1, 3]]


@pytest.mark.parametrize(
    ("count", "size", "tables"),
    [
        (2, 4, [1]),
        (5, 4, [2, 1]),
        (9, 4, [3, 2, 1]),
        (32, 4, [8, 4, 2, 1]),
        (5, 2, [3, 2, 1]),
        (4, 3, [2, 1]),
        (10, 3, [4, 2, 1]),
        (27, 3, [9, 3, 1]),
    ],
)
def test_a_knockout_narrows_to_one_table(count, size, tables):
    assert knockout.tables_by_round(count, size) == tables
