import pytest

from accounts import sanctions
from accounts.models import User
from accounts.signals import erasing, exporting
from kagitoyna.core.errors import Refused
from tests.tournaments.events import (
    created,
    entry,
    finish_round,
    later,
    people,
    row_of,
    settle,
    standings,
    started,
    table_of,
    users,
)
from tournaments.rehearsal import autoplay
from tournaments.running import entries

pytestmark = pytest.mark.django_db


def states(tournament):
    return list(tournament.entrants.values_list("state", flat=True))


def test_the_waiting_list_moves_up_in_order_and_is_told():
    tournament, (first, *others) = created(cap=2, starts_at=later(days=1)), people(4)
    autoplay.enter_all(tournament, [first, *others, first])
    assert states(tournament) == ["entered", "entered", "waiting", "waiting"]
    entries.withdraw(tournament.pk, first)
    assert states(tournament) == ["entered", "entered", "waiting"]
    assert "it is yours" in str(others[1].notices.get())


def test_check_in_opens_by_itself_and_the_absent_lose_their_places():
    tournament, (absent, *present) = created(cap=2, starts_at=later(hours=1)), people(3)
    autoplay.enter_all(tournament, [absent, *present])
    with pytest.raises(Refused, match="30 minutes"):
        entries.check_in(tournament.pk, absent)
    settle(tournament, later(minutes=31))
    assert tournament.phase == "check_in" and "Check-in" in str(absent.notices.get())
    for user in present:
        entries.check_in(tournament.pk, user)
    settle(tournament, later(minutes=59))
    assert tournament.phase == "check_in"
    settle(tournament, later(minutes=60))
    assert tournament.phase == "seating"
    assert states(tournament) == ["missed", "entered", "entered"]


def test_with_fewer_than_two_it_waits_and_is_then_cancelled():
    tournament = created()
    autoplay.enter_all(tournament, people(1))
    settle(tournament, later(minutes=14))
    assert tournament.phase == "check_in"
    settle(tournament, later(minutes=16))
    assert tournament.phase == "cancelled"


def test_a_pair_has_a_place_only_once_the_partner_accepts():
    tournament, (ayse, can, rival) = created(game="yanik", partners=True), people(3)
    invited = entries.enter(tournament.pk, ayse, can)
    entries.enter(tournament.pk, rival, can)
    assert states(tournament) == ["invited", "invited"] and can.notices.count() == 2
    with pytest.raises(Refused, match="no longer open"):
        entries.accept(tournament.pk, rival, invited.pk)
    entries.accept(tournament.pk, can, invited.pk)
    assert states(tournament) == ["entered"]
    for partner, why in ((can, "already in"), (rival, "name your"), (None, "name your")):
        with pytest.raises(Refused, match=why):
            entries.enter(tournament.pk, rival, partner)


def test_declining_frees_the_one_who_asked():
    tournament, (ayse, can, ece) = created(game="yanik", partners=True), people(3)
    entries.decline(tournament.pk, can, entries.enter(tournament.pk, ayse, can).pk)
    assert entries.enter(tournament.pk, ayse, ece).partner == ece


def test_a_pair_comes_back_only_with_a_partner_who_is_there_and_is_told():
    tournament = started(6, game="yanik", partners=True, rounds=4)
    first, second = (entrant.people for entrant in tournament.entrants.all()[:2])
    for pair in (first, second):
        entries.withdraw(tournament.pk, pair[0])
    assert entries.enter(tournament.pk, first[1]).state == "entered"
    assert "again" in first[0].notices.latest("id").text
    User.objects.filter(pk=second[0].pk).update(is_active=False)
    with pytest.raises(Refused, match="closed"):
        entries.enter(tournament.pk, second[1])


def test_partners_face_each_other():
    tournament = started(4, game="yanik", partners=True)
    seated = [seat.user for seat in table_of(tournament, users(tournament)[0]).match.seats.all()]
    pairs = [entrant.people for entrant in tournament.entrants.all()]
    assert seated[::2] in pairs and seated[1::2] in pairs


def test_guests_and_the_suspended_cannot_enter():
    tournament, (suspended,) = created(), people(1)
    sanctions.impose(suspended.pk, "suspend", later(days=1), "", "test")
    guest = User.objects.create_user("guest:1", is_guest=True)
    for user, why in ((guest, "for accounts"), (suspended, "suspended")):
        with pytest.raises(Refused, match=why):
            entries.enter(tournament.pk, user)
    assert not states(tournament)


@pytest.mark.parametrize("format", ["swiss", "league"])
def test_late_entries_play_from_the_next_round_until_half_way(format):
    tournament, (late, too_late) = started(4, format=format), people(2, "late")
    entries.enter(tournament.pk, late)
    assert row_of(tournament, late).rank == 5 and table_of(tournament, late) is None
    finish_round(tournament)
    autoplay.start_round(tournament)
    assert table_of(tournament, late).match.seats.filter(user=late).exists()
    with pytest.raises(Refused, match="closed"):
        entries.enter(tournament.pk, too_late)


def test_a_knockout_takes_no_late_entry():
    with pytest.raises(Refused, match="closed"):
        entries.enter(started(2, format="knockout").pk, people(1, "late")[0])


def test_a_no_show_ranks_last_and_sits_out_until_checking_in_again():
    tournament = started(3, rounds=3)
    absent = users(tournament)[0]
    finish_round(tournament, [absent])
    assert entry(tournament, absent).state == "away"
    assert (row_of(tournament, absent).rank, row_of(tournament, absent).points) == (3, 0)
    autoplay.start_round(tournament)
    assert table_of(tournament, absent) is None
    entries.check_in(tournament.pk, absent)
    finish_round(tournament)
    autoplay.start_round(tournament)
    assert table_of(tournament, absent)


def test_withdrawing_keeps_earlier_points_and_forfeits_the_match_in_play():
    tournament = started(3, rounds=3)
    leaver = users(tournament)[0]
    finish_round(tournament)
    earned = row_of(tournament, leaver).points
    autoplay.start_round(tournament)
    entries.withdraw(tournament.pk, leaver)
    finish_round(tournament)
    assert row_of(tournament, leaver).points == earned > 0
    autoplay.start_round(tournament)
    assert table_of(tournament, leaver) is None


def test_withdrawing_after_the_draw_gives_the_chair_to_a_bot():
    tournament, (leaver, *others) = created(), people(4)
    autoplay.enter_all(tournament, [leaver, *others])
    settle(tournament)
    entries.withdraw(tournament.pk, leaver)
    autoplay.start_round(tournament)
    assert table_of(tournament, others[0]).match.seats.filter(user=None).count() == 1


def test_with_one_entrant_left_it_ends_as_it_stands():
    tournament = started(2)
    finish_round(tournament)
    entries.withdraw(tournament.pk, users(tournament)[0])
    autoplay.start_round(tournament)
    assert (tournament.phase, tournament.round_number) == ("finished", 1)
    assert len(standings(tournament)) == 2


def test_an_account_takes_its_entries_with_it():
    tournament, (user,) = created(), people(1)
    entries.enter(tournament.pk, user)
    exported = {k: v for _, part in exporting.send(None, user=user) for k, v in part.items()}
    assert exported["tournaments_entered"][0]["name"] == "Kış Kupası"
    erasing.send(None, user=user)
    assert not states(tournament)
    with pytest.raises(Refused, match="organiser"):
        erasing.send(None, user=tournament.organiser)
