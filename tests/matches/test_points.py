import pytest
from django.db.models import Sum
from msgspec.structs import replace

from accounts import ledger
from accounts.models import LedgerEntry
from games.matches import actions, control, store
from games.matches.settlement import results
from kagitoyna.core.errors import Refused
from tests.tables import account, next_message, play_out, table, until_a_person_is_on_turn


def balances(users, game):
    sums = [user.ledger.filter(game=game).aggregate(sum=Sum("amount"))["sum"] for user in users]
    assert sums == [ledger.balance(user.pk, game) for user in users]
    return sums


def first_hand_on_the_brink(users):
    """A match for points after a first hand that everyone began at 100."""
    match = table(*users, game="yanik", hands=2, rated=True)
    with store.changing(match.pk) as live:
        hand = replace(live.state.hand, carried=(100,) * 4)
        live.state = replace(live.state, totals=(100,) * 4, hand=hand)
        # Nobody can open at 100, so one seat has: otherwise the hand would be void.
        live.state = replace(live.state, hand=replace(hand, opened=("series", None, None, None)))
    while not (live := store.load(match.pk)).state.lines:
        actions.act(match.pk, users[live.turn].pk, next_message(live))
    return match, live.state.burns


def test_the_payout_happens_once_however_often_it_runs(four):
    match = play_out(table(*four, hands=3, rated=True))
    for _ in range(2):
        results.pay(match.pk)
    assert balances(four, "batak") == [1500 + paid for paid in match.results.get().payouts]
    assert LedgerEntry.objects.filter(cause="payout").count() == 4
    assert balances(four, "yanik") == [1500] * 4


def test_a_match_without_points_leaves_the_ledger_alone(four):
    play_out(table(*four, game="yanik", hands=3))
    assert not LedgerEntry.objects.exclude(cause="start").exists()


def test_a_burn_leaves_the_ledger_at_once(four):
    match, burns = first_hand_on_the_brink(four)
    assert sum(burns) >= 3
    assert not match.results.exists()
    assert balances(four, "yanik") == [1500 - burn for burn in burns]


def test_an_abandoned_match_gives_its_burns_back(four):
    match, _ = first_hand_on_the_brink(four)
    control.abandon(match.pk)
    results.pay(match.pk)
    assert balances(four, "yanik") == [1500] * 4


def test_each_revision_moves_only_the_difference(four):
    match = play_out(table(*four, hands=4, rated=True))
    played = balances(four, "batak")
    for _ in range(2):
        results.revise(match.pk, "ruling", put_last=[2])
    results.pay(match.pk)
    assert balances(four, "batak")[2] == 1496
    assert match.seats.get(index=2).place == 4
    results.revise(match.pk, "void", void=True)
    results.revise(match.pk, "appeal")
    results.pay(match.pk)
    assert balances(four, "batak") == played
    assert match.results.count() == 4


def test_a_bot_at_a_table_with_points_is_the_strongest_and_counts_as_1600(db):
    match = table(account("Işık"), rated=True)
    assert [seat.level for seat in match.seats.all()] == ["", "usta", "usta", "usta"]
    assert store.load(match.pk).state.setup.points == (1500, 1600, 1600, 1600)


def test_an_account_has_one_running_match_for_points(db):
    user = account("Işık")
    first = table(user, rated=True)
    with pytest.raises(Refused, match="Işık"):
        table(user, game="yanik", rated=True)
    table(user)
    control.hand_to_bots(first.pk)
    until_a_person_is_on_turn(first)
    assert table(user, rated=True).rated
