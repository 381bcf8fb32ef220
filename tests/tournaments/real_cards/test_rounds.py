"""Byes, fill-ins and changes to the field."""

from collections import Counter
from random import Random

import pytest

from accounts.models import LedgerEntry
from games.matches.models import DealSet
from games.rules import GAMES
from games.scorepads.models import Pad
from kagitoyna.core.errors import Refused
from tests.tournaments.events import later, settle
from tests.tournaments.real_cards.nights import (
    byes,
    do,
    draw,
    drawn,
    last_round,
    listed,
    person,
    points,
    score,
    seating,
)
from tournaments.rehearsal import real_cards
from tournaments.reporting import audit, report
from tournaments.running import organising, progress
from tournaments.running.real_cards import field, results, rounds
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def played_out(count, **settings):
    real_cards.play(night := listed(count, **settings), None, Random(count))
    assert night.phase == "finished" and not list(audit.differences())
    return night, report.build(night)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_reaches_a_podium_with_no_deal_and_no_points(game):
    night, final = played_out(7, game=game, rounds=1, cut=9 if GAMES[game].seats == 3 else 4)
    assert final.rounds[-1].is_final
    assert sorted(night.entrants.exclude(trophy=None).values_list("trophy", flat=True)) == [1, 2, 3]
    assert not DealSet.objects.exists() and not LedgerEntry.objects.exists()


@pytest.mark.parametrize("format", ["swiss", "league"])
@pytest.mark.parametrize(
    ("count", "settings", "worth"),
    [(7, {}, 2.5), (5, {"game": "batak-gommeli"}, 2), (3, {"game": "yanik", "partners": True}, 2)],
)
def test_byes_go_in_turn_and_are_worth_a_tables_mean(format, count, settings, worth):
    night, final = played_out(count, format=format, rounds=4, **settings)
    had = Counter(dict.fromkeys(final.rows, 0))
    for round_ in final.rounds:
        (table,) = round_.tables
        assert len(table.people) == night.table_size and len(round_.everyone) == count
        assert sum(side.points for side in table.sides) / night.table_size == worth
        assert {side.points for side in round_.byes} == {worth}
        had.update(side.entrant for side in round_.byes)
        assert max(had.values()) - min(had.values()) <= 1
    assert sum(row.points for row in final.standings) == 4 * count * worth


@pytest.mark.parametrize(
    ("count", "settings", "fields"),
    [
        (5, {}, [5, 4]),
        (11, {}, [11, 7, 5, 4]),
        (8, {"game": "batak-gommeli"}, [8, 6, 3]),
        (5, {"game": "batak-esli"}, [5, 3, 2]),
    ],
)
def test_in_a_knockout_a_bye_goes_on_and_every_table_is_full(count, settings, fields):
    night, final = played_out(count, format="knockout", **settings)
    assert [len(round_.everyone) for round_ in final.rounds] == fields
    for round_ in final.rounds:
        assert all(side.through for side in round_.byes)
        assert {len(table.people) for table in round_.tables} == {night.table_size}
    assert final.standings[0].entrant == final.rounds[-1].tables[0].in_order[0].entrant


def test_fill_ins_take_places_at_the_table_and_none_in_the_standings():
    night = do(rounds.draw, listed(6), 1, fill_ins=True)
    assert [table.count(None) for table in seating(night)] == [1, 1] and not byes(night)
    assert all("Fill-in" in pad.names for pad in Pad.objects.all())
    assert set(points(score(night))) == {f"Ad {n}" for n in range(1, 7)}


def test_nothing_happens_by_itself():
    night = listed(4)
    for step in (lambda: None, lambda: draw(night), lambda: do(rounds.start, night, 1)):
        step()
        phase = night.phase
        settle(night, later(days=3))
        assert night.phase == phase and night not in progress.due(later(days=3))
    with pytest.raises(Refused, match="draw the round"):
        do(organising.start_now, night)


def test_a_latecomer_completes_a_table_and_moves_nobody():
    night = drawn(7)
    before, waiting = seating(night), byes(night)
    do(field.add, night, [[field.Named("Geç")]])
    assert seating(night)[0] == before[0] and set(seating(night)[1]) == {"Geç", *waiting}
    assert current_tables(night).last().pad.names == seating(night)[1]

    do(rounds.start, night, 1)
    do(field.add, night, [[field.Named("Daha Geç")]])
    assert points(score(night))["Daha Geç"] == 0
    assert byes(draw(night)) != ["Daha Geç"]
    with pytest.raises(Refused, match="No round is left"):
        do(field.add, do(rounds.start, night, 2), [[field.Named("En Geç")]])


def test_whoever_leaves_before_the_start_gives_their_chair_to_a_bye():
    night = drawn(5, format="league")
    (table,), (waiting,) = seating(night), byes(night)
    do(field.check_out, night, person(night, table[0]).entrant_id)
    assert seating(night) == [[waiting, *table[1:]]] and table[0] not in points(night)
    assert set(seating(draw(score(night)))[0]) == {waiting, *table[1:]}


@pytest.mark.parametrize("keeps_points", [False, True])
def test_a_substitute_takes_the_chair_and_earlier_rounds_keep_their_names(keeps_points):
    night = drawn(4)
    leaver = seating(night)[0][0]
    seat = seating(draw(score(night)))[0].index(leaver)
    do(field.substitute, night, person(night, leaver).pk, "Yedek", keeps_points=keeps_points)
    assert seating(night)[0][seat] == current_tables(night).get().pad.names[seat] == "Yedek"
    assert report.build(night).rounds[0].tables[0].sides[0].name == leaver
    now = points(night)
    assert (now["Yedek"], now.get(leaver)) == ((4, None) if keeps_points else (0, 4))
    assert not list(audit.differences())


def test_one_of_a_pair_is_replaced():
    night = drawn(2, game="batak-esli")
    do(field.substitute, night, person(night, "Eş 1").pk, "Yedek")
    names = current_tables(night).get().pad.names
    assert abs(names.index("Ad 1") - names.index("Yedek")) == 2 and "Ad 1 & Yedek" in points(night)


def test_two_change_places_until_a_table_has_its_result():
    night = drawn(9)
    (first, second), (waiting,) = seating(night), byes(night)

    def swap(*names):
        do(rounds.swap, night, [person(night, name).entrant_id for name in names])

    swap(first[0], second[3])
    swap(waiting, first[1])
    assert seating(night) == [[second[3], waiting, *first[2:]], [*second[:3], first[0]]]
    assert byes(night) == [first[1]]
    assert [table.pad.names for table in current_tables(night)] == seating(night)
    do(results.type_totals, night, current_tables(night)[0].pk, [1, 2, 3, 4])
    with pytest.raises(Refused, match="already has its result"):
        swap(waiting, second[0])


def test_a_new_draw_ends_the_old_slips_and_two_desks_draw_once():
    night = drawn(12)
    before, keys = seating(night), set(Pad.objects.values_list("write_key", flat=True))
    assert seating(do(rounds.draw, night, 1)) == before
    assert seating(do(rounds.draw_again, night, 0)) != before
    assert Pad.objects.count() == 3 and not Pad.objects.filter(write_key__in=keys)
    with pytest.raises(Refused, match="just been drawn again"):
        do(rounds.draw_again, night, 0)
    assert do(rounds.take_back, night).upcoming and not Pad.objects.exists()
    with pytest.raises(Refused, match="already begun"):
        do(rounds.draw_again, do(rounds.start, draw(night), 1), night.redraws)


def test_a_night_ends_early_without_the_round_that_was_only_drawn():
    night = draw(score(drawn(4, rounds=3)))
    assert do(rounds.finish, night).phase == "finished" and last_round(night).number == 1
    assert not list(audit.differences())
