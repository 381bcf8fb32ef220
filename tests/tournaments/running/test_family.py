"""Pairs compared by side, and tables of three, through the real services."""

from random import Random

import pytest

from tests.tournaments import events
from tournaments.rehearsal import autoplay
from tournaments.reporting import exports, report

pytestmark = pytest.mark.django_db


def played(people, **settings):
    tournament = events.created(**settings)
    autoplay.enter_all(tournament, events.people(people), "acemi")
    autoplay.play_out(tournament, Random(1))
    return tournament, report.build(tournament)


def test_pairs_on_the_same_deals_are_compared_with_their_own_side():
    tournament, so_far = played(8, game="batak-esli", duplicate=True, rounds=1, hands=2)
    assert [len(row.people) for row in so_far.standings] == [2] * 4
    assert exports.as_json(tournament, so_far)["partners"] is True
    first, second = so_far.rounds[0].tables
    for one, other in zip(first.sides, second.sides, strict=True):
        hands = list(zip(one.hands, other.hands, strict=True))
        assert one.matchpoints == sum((a > b) + (a == b) / 2 for a, b in hands)
        assert one.points + other.points == 100
    totals = events.live_at(tournament.drawn_rounds.get().tables.get(number=1)).state.totals
    assert tuple(side.total for side in first.sides) == totals[:2]


def test_two_tables_of_three_send_their_winners_and_the_better_second():
    _, so_far = played(6, game="batak-gommeli", format="knockout")
    opening, [final] = (each.tables for each in so_far.rounds)
    assert all(sum(side.points for side in table.sides) == 6 for table in opening)
    winners, seconds, _ = zip(*(table.in_order for table in opening), strict=True)
    best = max(seconds, key=lambda side: (side.margin, -side.seed))
    assert {side.entrant for side in final.sides} == {side.entrant for side in (*winners, best)}
