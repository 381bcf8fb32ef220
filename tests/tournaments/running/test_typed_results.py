"""A sheet with no match behind it goes into the standings as a played one does."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from accounts.models import LedgerEntry
from games.matches import turns
from games.matches.models import Forfeit, Match
from games.matches.settlement import results
from games.rules import GAMES
from games.rules.setup import Options
from games.rules.sheet import Sheet
from kagitoyna.core.errors import Forbidden, Refused
from tests.tournaments.events import (
    drawn,
    entry,
    finish_table,
    later,
    live_at,
    people,
    settle,
    standings,
    started,
)
from tournaments.models import Act, Entrant, TypedResult
from tournaments.rehearsal import autoplay
from tournaments.reporting import exports, report
from tournaments.running import organising, typed_results
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def type_in(tournament, table, sheet=(7, 3, 2, 1), by=None, **more):
    if not isinstance(sheet, Sheet):
        sheet = Sheet(tournament.options, sheet)
    return typed_results.enter(tournament.pk, by or tournament.organiser, table.pk, sheet, **more)


def next_draw(tournament):
    """Past the seating, which closes a round that has all its results, and past the break."""
    for _wait in range(2):
        settle(tournament, tournament.due_at)


def exported(tournament):
    export = exports.as_json(tournament, report.build(tournament), with_codes=False)
    return json.loads(json.dumps(export).replace('"typed_', '"p').replace(" typed_", " p"))


@pytest.mark.parametrize(
    "settings",
    [
        {"cut": 4, "rounds": 1, "hands": 2},
        {"format": "league", "duplicate": True},
        {"format": "knockout", "game": "yanik", "partners": True},
    ],
    ids=["swiss", "duplicate", "pairs"],
)
def test_typed_sheets_give_the_draws_and_standings_of_the_played_ones(settings):
    count = 6 if settings.get("partners") else 7
    played, typed = started(count, "orta", **settings), drawn(count, "typed_", **settings)
    rng = Random(1)
    while not played.over:
        for real, paper in zip(current_tables(played), current_tables(typed), strict=True):
            while not turns.advance(real.match_id, rng).ended:
                pass
            ruled = [0] if real.number == 2 else []
            if ruled:
                results.revise(real.match_id, "ruling", put_last=ruled)
            live = live_at(real)
            type_in(typed, paper, live.rules.sheet(live.state), put_last=ruled)
        autoplay.start_round(played)
        next_draw(typed)
        assert exported(typed) | {"phase": ""} == exported(played) | {"phase": ""}
    assert (typed.phase, typed.round_number) == ("finished", 2)
    assert not Match.objects.filter(tournament_table__round__tournament=typed).exists()
    cups = [list(each.entrants.values_list("trophy", flat=True)) for each in (typed, played)]
    assert cups[0] == cups[1] and 1 in cups[0]


@pytest.mark.parametrize(
    ("settings", "tables"),
    [
        ({"cut": 3}, [4, 4, 1]),
        ({"format": "league"}, [4, 4]),
        ({"format": "knockout"}, [4, 2, 1]),
    ],
)
def test_a_game_of_three_goes_through_every_format(monkeypatch, settings, tables):
    monkeypatch.setattr(GAMES["batak"], "seats", 3)
    tournament = drawn(12, **settings)
    while not tournament.over:
        for table in current_tables(tournament):
            type_in(tournament, table, (9, table.number, 0))
        next_draw(tournament)
    export = exported(tournament)
    assert [len(each) for each in export["rounds"]] == tables
    assert all(len(table) == 3 and all(table) for each in export["rounds"] for table in each)
    assert {tuple(side["points"] for side in t["sides"]) for t in export["results"]} == {(3, 2, 1)}


def test_totals_alone_are_scored_and_move_no_points():
    tournament = drawn(4, game="yanik", hands=3, rounds=1, rated=True)
    type_in(tournament, current_tables(tournament).get(), (90, 10, 40, 40))
    next_draw(tournament)
    rows = standings(tournament)
    assert [(row.points, row.margin) for row in rows] == [
        (4, 46.67),
        (2.5, 6.67),
        (2.5, 6.67),
        (1, -60),
    ]
    assert tournament.phase == "finished" and not results.payable()
    assert not Match.objects.exists() and not LedgerEntry.objects.exclude(cause="start").exists()


def test_a_round_of_typed_and_played_tables_waits_for_both_and_notes_who_never_came():
    tournament = drawn(8)
    paper, _real = current_tables(tournament)
    absent = paper.chairs.get(side=0).entrant
    type_in(tournament, paper, forfeits={0: Forfeit.NO_SHOW})
    settle(tournament, later(minutes=1))
    paper, real = current_tables(tournament)
    assert (tournament.phase, paper.match) == ("playing", None)
    with pytest.raises(Refused, match="has a match"):
        type_in(tournament, real)
    finish_table(real)
    settle(tournament)
    last = standings(tournament)[-1]
    assert (last.entrant, last.points, last.state) == (absent.pk, 0, Entrant.State.AWAY)


def test_a_correction_is_a_revision_that_standings_and_cups_follow_and_draws_do_not():
    tournament = drawn(4)
    first = current_tables(tournament).get()
    leader, *_others, last = (chair.entrant for chair in first.chairs.all())
    assert type_in(tournament, first) == type_in(tournament, first)
    next_draw(tournament)
    type_in(tournament, current_tables(tournament).get(), (0, 0, 0, 0))
    next_draw(tournament)
    before = exported(tournament)
    assert entry(tournament, leader.user).trophy == 1

    for faulty, why in (({"reason": "Ters"}, "changed meanwhile"), ({"replaces": 1}, "a reason")):
        with pytest.raises(Refused, match=why):
            type_in(tournament, first, (1, 3, 2, 7), **faulty)
    for _press in range(2):
        type_in(tournament, first, (1, 3, 2, 7), replaces=1, reason="Ters yazılmış")
    assert [each.totals for each in first.typed_results.all()] == [[7, 3, 2, 1], [1, 3, 2, 7]]
    assert tournament.acts.get(kind=Act.Kind.RULE, table=first).text == "Ters yazılmış"
    assert [entry(tournament, each.user).trophy for each in (leader, last)] == [None, 1]
    assert exported(tournament)["rounds"] == before["rounds"]

    type_in(tournament, first, void=True, replaces=2, reason="Deste eksikti")
    assert {row.points for row in standings(tournament)} == {2.5}


def test_a_sheet_that_cannot_be_right_is_refused_with_the_reason():
    tournament = drawn(8, duplicate=True)
    table, hand = current_tables(tournament).first(), (7, 3, 2, 1)
    good = Sheet(tournament.options, hand, (hand,))
    for sheet, more, why in (
        (replace(good, options=Options(hands=2)), {}, "other settings"),
        (replace(good, totals=(7, 3, 2)), {}, "4 seats"),
        (good, {"put_last": [4]}, "4 seats"),
        (replace(good, totals=(10**400, 3, 2, 1)), {}, "beyond"),
        (replace(good, hands=(hand, hand)), {}, "at most"),
        (replace(good, finished=False), {}, "not finished"),
        (replace(good, hands=()), {}, "every hand"),
        (replace(good, totals=(8, 3, 2, 1)), {}, "add up"),
    ):
        with pytest.raises(Refused, match=why):
            type_in(tournament, table, sheet, **more)
    with pytest.raises(Refused, match="not in this tournament"):
        type_in(drawn(2, "other"), table, good)
    with pytest.raises(Forbidden):
        type_in(tournament, table, good, by=people(1, "stranger")[0])
    organising.cancel(tournament.pk, tournament.organiser)
    with pytest.raises(Refused, match="is over"):
        type_in(tournament, table, good)
    assert not TypedResult.objects.exists()
