from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest
from django.db import connection

from accounts import ledger, sanctions
from accounts.models import LedgerEntry, User
from games.disputes import cases, filing, rulings
from games.disputes.models import Act, Case, Ruling
from games.matches import control, deals
from games.matches.settlement import results
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden, Refused
from tests.disputes import court
from tests.disputes.court import AS_PLAYED, balances, places, proposal, rule
from tests.tables import play_out, table


def test_each_ruling_is_reversed_exactly_and_the_others_stay(case, four, hakem):
    played = list(LedgerEntry.objects.values())
    last = rule(hakem, case, "put_last", 0)
    assert (places(case), balances(four)) == ([4, 1, 2, 3], [1499, 1501, 1500, 1500])
    gift = rule(hakem, case, "adjust", 3, amount=25)
    also_last = rule(hakem, case, "put_last", 1)
    void = rule(hakem, case, "void")
    assert (places(case), balances(four)) == ([None] * 4, [1500, 1500, 1500, 1525])

    rule(hakem, case, "reverse", reverses=last)
    assert (places(case), balances(four)) == ([None] * 4, [1500, 1500, 1500, 1525])
    rule(hakem, case, "reverse", reverses=void)
    assert (places(case), balances(four)) == ([1, 4, 2, 3], [1501, 1499, 1500, 1525])
    rule(hakem, case, "reverse", reverses=also_last)
    rule(hakem, case, "reverse", reverses=gift)
    assert (places(case), balances(four)) == ([1, 2, 3, 4], AS_PLAYED)
    assert list(LedgerEntry.objects.order_by("pk").values()[: len(played)]) == played
    with pytest.raises(Refused):
        rule(hakem, case, "reverse", reverses=gift)


def test_a_void_match_gives_burnt_points_back(four, hakem):
    for number in count(32):
        before, deal_set = balances(four, "yanik"), deals.create(f"{number:064x}")
        match = play_out(table(*four, game="yanik", hands=2, rated=True, deal_set=deal_set))
        if any(match.results.get().burns):
            break
    case, after = court.report(match, four[0]), balances(four, "yanik")
    void = rule(hakem, case, "void")
    assert balances(four, "yanik") == before
    rule(hakem, case, "reverse", reverses=void)
    assert balances(four, "yanik") == after


@pytest.mark.parametrize("paid_meanwhile", [False, True])
def test_a_pending_payout_is_paid_once(four, hakem, paid_meanwhile):
    match = court.play(court.known_table(four))
    ruling = proposal(hakem, court.report(match, four[3]), "put_last", 0)
    effect = rulings.preview(ruling)
    assert [row.balance for row in effect.seats] == AS_PLAYED
    assert balances(four) == [1500] * 4
    if paid_meanwhile:
        results.pay(match.pk)
    rulings.confirm(ruling, effect.fingerprint)
    assert balances(four) == [1499, 1501, 1500, 1500]
    results.pay(match.pk)
    assert balances(four) == [1499, 1501, 1500, 1500]


@pytest.mark.django_db(transaction=True)
def test_two_moderators_who_confirm_together_rule_once(case, four, hakem):
    rivals = [proposal(by, case, "adjust", 3, amount=7) for by in (hakem, court.moderator("Öteki"))]
    previews, start = [rulings.preview(ruling) for ruling in rivals], Barrier(2)

    def confirm(ruling, effect):
        start.wait()
        try:
            rulings.confirm(ruling, effect.fingerprint)
        except Refused:
            return "refused"
        finally:
            connection.close()
        return "given"

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(confirm, rivals, previews)) == ["given", "refused"]
    assert (balances(four)[3], Ruling.objects.count()) == (1506, 1)


def test_a_preview_that_is_no_longer_true_is_not_confirmed(case, four, hakem):
    for meanwhile in (
        lambda: ledger.post(four[1].pk, "batak", 3, "payout", "another match"),
        lambda: court.report(case.match, four[2]),
    ):
        shown = rulings.preview(proposal(hakem, case, "void")).fingerprint
        meanwhile()
        with pytest.raises(rulings.EffectChanged):
            rulings.confirm(proposal(hakem, case, "void"), shown)
    shown = rulings.preview(proposal(hakem, case, "adjust", 0, amount=1)).fingerprint
    with pytest.raises(rulings.EffectChanged):
        rulings.confirm(proposal(hakem, case, "adjust", 0, amount=100), shown)
    assert not Ruling.objects.exists() and not Act.objects.exists()


def test_a_failure_half_way_leaves_nothing(case, four, hakem, monkeypatch):
    monkeypatch.setattr(cases, "tell", lambda *arguments, **params: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rule(hakem, case, "void")
    assert (balances(four), places(case), Ruling.objects.count()) == (AS_PLAYED, [1, 2, 3, 4], 0)


def test_the_result_of_a_running_match_cannot_be_touched(running, four, hakem):
    case = court.report(running, four[0])
    for kind, seat, amount in (("void", None, None), ("put_last", 1, None), ("adjust", 1, 5)):
        with pytest.raises(Refused, match="still being played"):
            rule(hakem, case, kind, seat, amount=amount)
    control.abandon(running.pk)
    with pytest.raises(Refused, match="void already"):
        rule(hakem, case, "put_last", 1)


def test_without_points_only_places_change(four, hakem):
    User.objects.filter(pk=four[1].pk).update(is_guest=True)
    case = court.report(court.play(court.known_table(four, rated=False)), four[3])
    rule(hakem, case, "put_last", 0)
    assert (places(case), balances(four)) == ([4, 1, 2, 3], [1500] * 4)
    with pytest.raises(Refused, match="put last already"):
        rule(hakem, case, "put_last", 0)
    with pytest.raises(Refused, match="is a guest"):
        rule(hakem, case, "adjust", 1, amount=5)


def test_sanctions_take_effect_at_once_and_are_lifted_by_reversal(
    running, four, hakem, monkeypatch
):
    monkeypatch.setattr(push, "close_sockets", (closed := []).append)
    case = court.report(running, four[0], kind="abuse")
    mute = rule(hakem, case, "mute", 1, hours=24)
    suspension = rule(hakem, case, "suspend", 2, hours=1)
    assert closed == [four[2].pk]
    for check, user, ruling in (
        (sanctions.check_may_chat, four[1], mute),
        (sanctions.check_may_play, four[2], suspension),
    ):
        with pytest.raises(Forbidden):
            check(user)
        rule(hakem, case, "reverse", reverses=ruling)
        check(user)


def test_those_affected_are_told_and_no_others(case, four, hakem):
    rule(hakem, case, "warn", 1)
    assert [user.notices.count() for user in four] == [0, 1, 0, 1]
    assert "warned you" in str(four[1].notices.get())
    rule(hakem, case, "void")
    assert [user.notices.count() for user in four] == [1, 2, 1, 2]
    assert "by -1" in str(four[0].notices.get())


def test_nobody_rules_on_their_own_match_or_anothers_case(running, four, hakem, owner):
    case = court.report(running, four[0])
    User.objects.filter(pk=four[1].pk).update(is_staff=True, is_superuser=True)
    with pytest.raises(Forbidden, match="You played"):
        rule(User.objects.get(pk=four[1].pk), case, "dismiss")
    with pytest.raises(Forbidden, match="Only a moderator"):
        rule(four[2], case, "dismiss")
    cases.claim(hakem, case.pk)
    with pytest.raises(Refused, match="Hakem has claimed"):
        rule(owner, case, "dismiss")
    cases.claim(owner, case.pk, take_over=True)
    cases.release(owner, case.pk)
    assert Case.objects.get().state == "open"
    rule(hakem, case, "dismiss")
    logged = list(Act.objects.order_by("pk").values_list("kind", flat=True))
    assert logged == ["claimed", "took_over", "released", "claimed", "ruled"]


def test_an_appeal_goes_to_another_moderator_and_is_made_once(running, four, hakem):
    case, other = court.report(running, four[0]), court.moderator("Öteki")
    seat = court.seat_of(case, 1)
    with pytest.raises(Refused):
        filing.appeal(case.pk, seat, "Erken")
    rule(hakem, case, "warn", 1)
    filing.appeal(case.pk, seat, "Haksız")
    case.refresh_from_db()
    assert (case.state, case.moderator, other.notices.count()) == ("appealed", other, 1)
    with pytest.raises(Forbidden, match="was appealed"):
        cases.claim(hakem, case.pk, take_over=True)
    rule(other, case, "uphold")
    assert case.state == "closed"
    with pytest.raises(Refused, match="appeal once"):
        filing.appeal(case.pk, seat, "Yine")

    filing.appeal(case.pk, court.seat_of(case, 0), "Ceza az")
    assert Case.objects.get().moderator == hakem


def test_the_only_impartial_moderator_hears_the_appeal(running, four, hakem):
    User.objects.filter(pk=four[2].pk).update(is_staff=True, is_superuser=True)
    case = court.report(running, four[0])
    warning = rule(hakem, case, "warn", 1)
    filing.appeal(case.pk, court.seat_of(case, 1), "Haksız")
    rule(hakem, case, "reverse", reverses=warning)
    assert (case.state, case.moderator) == ("closed", hakem)
