"""A deal set opens when its owner says."""

import pytest

from games.matches import access, control, deals
from games.matches.models import DealSet, Match
from games.matches.settlement import results
from kagitoyna.core.errors import Refused
from tests.tables import account, play_out, table

pytestmark = pytest.mark.django_db


def test_a_lone_match_opens_its_own_at_its_end_and_shares_them_with_nobody():
    match = table(account("Ayşe"))
    with pytest.raises(Refused):
        table(account("Bora"), deal_set=match.deal_set, kind=Match.Kind.QUICK)
    deals.open_shared(match.deal_set_id)
    assert not DealSet.objects.get().is_open
    control.abandon(match.pk)
    assert access.may_replay(Match.objects.get(), None)


def test_shared_deals_stay_shut_and_unpaid_while_no_match_is_running_on_them():
    deal_set, ayse = deals.create(shared=True), account("Ayşe")
    for user in (ayse, account("Bora")):
        match = play_out(table(user, deal_set=deal_set, rated=True))
        assert not (access.may_replay(match, user) or access.may_watch(match, None))
        assert match.paid_revision == 0 and not results.payable()
    deals.open_shared(deal_set.pk)
    assert results.payable().count() == 2
    assert all(access.may_replay(match, None) for match in Match.objects.all())


def test_only_unranked_practice_starts_on_opened_deals():
    deal_set, ayse = deals.create(shared=True), account("Ayşe")
    deals.open_shared(deal_set.pk)
    assert not deals.add_seed(deal_set.pk, "ab")
    for kind, rated in (("room", False), ("tournament", False), ("quick", True)):
        with pytest.raises(Refused):
            table(ayse, deal_set=deal_set, kind=kind, rated=rated)
    assert not Match.objects.exists()
    practice = table(ayse, deal_set=deal_set, kind="quick")
    assert practice.watchable and not access.may_replay(practice, ayse)
    assert access.may_replay(play_out(practice), ayse)
