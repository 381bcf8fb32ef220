"""Nobody gains from a seat that they did not play."""

import time

import pytest
from django.apps import apps
from django.db.models import PROTECT, ProtectedError
from django.utils import translation
from django.utils.html import strip_tags
from msgspec.structs import replace

from accounts import ledger
from games.matches import actions, control, deals, presence, store, turns
from games.matches.models import Pulse
from games.matches.records import record_of
from games.matches.scene import scene_for
from games.matches.settlement import attendance, placing, results
from games.matches.table import regions
from kagitoyna.core.append_only import AppendOnly
from tests.disputes import court
from tests.tables import play_out, table, until_a_person_is_on_turn


def shown(match, seat, region="result"):
    with translation.override("en"):
        html = regions(scene_for(store.load(match.pk), seat))[region]
    return " ".join(strip_tags(html).split())


def arrive(match, users):
    for user in users:
        presence.connect(match.pk, user.pk, "test:1", "")


def outcomes(live):
    return [(award.place, award.points) for award in placing.awards(attendance.slip_of(live))]


def say(match, user, kind):
    actions.act(match.pk, user.pk, {"type": kind})


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_an_open_tab_is_not_sitting_down(four, game):
    match = table(*four, game=game, rated=True, deal_set=deals.create(court.SECRET))
    arrive(match, four)
    say(match, four[0], "leave")
    play_out(match)
    result, seat = results.official(match.pk), match.seats.get(index=0)
    assert (result.forfeits, result.places[0]) == (["no_show", "", "", ""], 4)
    assert (seat.no_show, seat.place, seat.payout) == (True, 4, -1)
    assert ledger.balance(four[0].pk, game) == 1499 - seat.burns
    assert "Never sat down" in shown(match, 1) and "You forfeited" in shown(match, 0)
    assert "Güney" not in shown(match, 1).partition("1.")[0]
    assert record_of(match)["forfeits"]["places"] == result.places


def test_whoever_moved_keeps_the_result_of_a_match_that_bots_finish(four):
    match = court.play(court.known_table(four), moves=4)
    control.hand_to_bots(match.pk)
    until_a_person_is_on_turn(match)
    assert not any(results.official(match.pk).forfeits)


def test_time_running_out_spares_only_those_who_were_there_and_had_no_turn(four, later):
    match = table(*four)
    first = store.load(match.pk).turn
    never_came = (first + 1) % 4
    arrive(match, [user for user in four if user != four[never_came]])
    later(attendance.TIME_TO_MOVE + 1)
    control.hand_to_bots(match.pk)
    until_a_person_is_on_turn(match)
    assert {seat.index for seat in match.seats.filter(no_show=True)} == {first, never_came}


def test_where_nobody_plays_nobody_wins(four):
    match = table(*four, rated=True, hands=2)
    control.hand_to_bots(match.pk)
    until_a_person_is_on_turn(match)
    result = results.official(match.pk)
    assert result.places == [4] * 4 and max(result.payouts) <= 0
    assert shown(match, 0).startswith("Nobody won")


def test_a_forfeit_ranks_below_a_ruling_and_survives_it(four):
    match = court.play(court.known_table(four), moves=4)
    control.forfeit(match.pk, [1], "removed")
    assert "removed you" in shown(match, 1, "notice")
    court.play(match)
    assert results.revise(match.pk, "ruling", put_last=[0]).places[:2] == [3, 4]
    assert results.revise(match.pk, "reversal").places[1] == 4


def test_a_pair_plays_on_with_one_but_the_absent_one_gains_nothing(four):
    match = play_out(table(*four, game="yanik", partners=True))
    live = store.load(match.pk)
    live.state = replace(live.state, totals=(0, 50, 0, 50), pot=0)
    live.sitters[0].forfeit = "no_show"
    assert outcomes(live) == [(1, 0), (3, -1), (1, 1), (3, -1)]
    live.sitters[2].forfeit = "suspended"
    assert outcomes(live) == [(3, -1), (1, 1), (3, -1), (1, 1)]


def test_resume_does_not_wipe_the_timeouts_of_a_seat_that_no_bot_holds(four, later):
    match = table(four[0], rated=True)
    for _turn in range(2):
        until_a_person_is_on_turn(match)
        say(match, four[0], "resume")
        later(60)
        Pulse.objects.update(at=time.time())
        live = turns.advance(match.pk)
    assert live.sitters[0].covered


def test_after_a_ruling_the_table_leads_with_the_official_result(four):
    match = court.play(court.known_table(four))
    assert shown(match, 0).startswith("You won!")
    results.revise(match.pk, "ruling", put_last=[0])
    text = shown(match, 0)
    assert text.startswith("Winner: Doğu") and "Put last by a ruling" in text
    assert text.endswith("The order by score was: 1. Güney, 2. Doğu, 3. Kuzey, 4. Batı")
    results.revise(match.pk, "void", void=True)
    assert shown(match, 0).startswith("The match was declared void.")
    results.revise(match.pk, "appeal")
    assert shown(match, 0).startswith("You won!") and "ruling" not in shown(match, 0)


def test_a_new_match_counts_a_payout_that_is_still_on_its_way(four):
    first = court.play(court.known_table(four))
    assert court.balances(four) == [1500] * 4
    assert list(store.load(table(*four).pk).state.setup.points) == court.AS_PLAYED
    assert store.load(table(*four, game="yanik").pk).state.setup.points == (1500,) * 4
    results.pay(first.pk)
    results.revise(first.pk, "ruling", put_last=[0])
    assert store.load(table(*four).pk).state.setup.points == (1499, 1501, 1500, 1500)


def test_no_deletion_reaches_a_log(four):
    with pytest.raises(ProtectedError):
        court.play(table(*four), moves=1).delete()
    logs = [model for model in apps.get_models() if issubclass(model, AppendOnly)]
    links = [field for model in logs for field in model._meta.fields if field.is_relation]
    assert links and [f for f in links if f.remote_field.on_delete is not PROTECT] == []
