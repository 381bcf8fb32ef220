"""Nobody judges their own contest, and nothing hidden shows early."""

import pytest
from django.urls import reverse

from games.disputes import checks, filing, moderators
from games.matches.models import Match
from games.matches.settlement import results
from kagitoyna.core.errors import Forbidden, Refused
from tests.disputes import court
from tests.tables import table
from tests.tournaments.events import (
    created,
    entry,
    finish_table,
    organiser,
    people,
    settle,
    table_of,
)
from tournaments.rehearsal import autoplay
from tournaments.running import entries, organiser_calls, organising
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def playing_in(user, **settings):
    tournament = created(**settings)
    autoplay.enter_all(tournament, [user, *people(7)])
    autoplay.start_round(tournament)
    own = table_of(tournament, user)
    return tournament, own, current_tables(tournament).exclude(pk=own.pk).get()


def case_at(other):
    finish_table(other)
    match = Match.objects.get(pk=other.match_id)
    return court.report(match, match.seats.first().user)


def test_a_moderator_in_a_tournament_for_points_stays_out_of_its_cases(client, hakem, owner):
    tournament, _own, other = playing_in(hakem, rated=True)
    case = case_at(other)
    with pytest.raises(Forbidden, match="points are at stake"):
        court.rule(hakem, case, "void")
    entries.withdraw(tournament.pk, hakem)
    court.rule(owner, case, "warn", 0)
    filing.appeal(case.pk, court.seat_of(case, 0), "Haksız")
    assert moderators.appeal_bench(case) == [owner]
    client.force_login(hakem)
    for log in ("case", "ruling", "act"):
        assert not client.get(reverse(f"admin:disputes_{log}_changelist")).context["cl"].result_list
    assert client.get(reverse("admin:disputes_case_change", args=[case.pk])).status_code == 302
    assert not tournament.acts.filter(kind="rule").exists()


def test_without_points_the_ruling_is_shown_to_every_entrant(client, hakem):
    tournament, _own, other = playing_in(hakem)
    court.rule(hakem, case_at(other), "void")
    for entrant in tournament.entrants.exclude(user=hakem):
        assert "Hakem, who plays in" in str(entrant.user.notices.get(params__name="Hakem"))
    assert "Gave a ruling" in client.get(tournament.get_absolute_url()).text


def test_a_rival_cannot_be_suspended_through_another_case(four, hakem):
    case = court.report(table(*four), four[0])
    table(hakem, four[1], rated=True)
    autoplay.enter_all(created(rated=True), [hakem, four[2]])
    for seat in (1, 2):
        with pytest.raises(Forbidden, match="competing"):
            court.rule(hakem, case, "suspend", seat, hours=1)
    assert court.rule(hakem, case, "suspend", 3, hours=1).pk


def test_an_organiser_who_plays_for_points_decides_nothing_about_it():
    by = organiser()
    tournament, own, other = playing_in(by, rated=True)
    rival = other.chairs.first().entrant_id
    for act, *arguments in (
        (organising.remove, rival),
        (organising.remove, entry(tournament, by).pk),
        (organising.readmit, rival),
        (organising.cancel,),
        (organiser_calls.stop_clock, own.pk),
    ):
        with pytest.raises(Forbidden, match="points are at stake"):
            act(tournament.pk, by, *arguments)
    organiser_calls.stop_clock(tournament.pk, by, other.pk)
    entries.withdraw(tournament.pk, by)
    with pytest.raises(Forbidden):
        organising.cancel(tournament.pk, by)


def test_an_organiser_cannot_choose_the_field_and_then_enter_for_points():
    tournament, (rival,) = created(rated=True), people(1)
    organising.remove(tournament.pk, organiser(), entries.enter(tournament.pk, rival).pk)
    with pytest.raises(Forbidden, match="has removed"):
        entries.enter(tournament.pk, organiser())


def test_without_points_a_playing_organisers_removal_is_shown_but_not_its_reason(client):
    tournament, own, other = playing_in(organiser())
    organising.remove(tournament.pk, organiser(), other.chairs.first().entrant_id, "Küfür")
    neighbour = own.chairs.exclude(entrant__user=organiser()).first().entrant.user
    assert "disqualified an entrant" in str(neighbour.notices.last())
    page = client.get(tournament.get_absolute_url()).text
    assert "Removed an entrant" in page and "Küfür" not in page


def test_a_preview_keeps_a_duplicate_tables_places_until_the_round_ends(client, hakem):
    tournament, own, other = playing_in(*people(1, "x"), rated=True, duplicate=True)
    url = reverse("admin:disputes_case_change", args=[case_at(other).pk])
    form = {"do": "preview", "kind": "void", "reason": "Hile"}
    client.force_login(hakem)
    preview = client.post(url, form)
    assert "data-effect" not in preview.text
    client.post(url, form | {"do": "confirm", "fingerprint": preview.context["effect"].fingerprint})
    finish_table(own)
    settle(tournament)
    match = court.paid(Match.objects.get(pk=other.match_id))
    assert match.paid_revision == 2
    assert court.balances(seat.user for seat in match.seats.all()) == [1500] * 4


def test_a_ruling_given_after_an_appeal_can_be_appealed(running, four, hakem, owner):
    case = court.report(running, four[0])
    seat = court.seat_of(case, 1)
    court.rule(hakem, case, "warn", 1)
    filing.appeal(case.pk, seat, "Haksız")
    court.rule(owner, case, "warn", 2)
    assert not filing.may_appeal(case, seat)
    suspension = court.rule(owner, case, "suspend", 1, hours=1)
    filing.appeal(case.pk, seat, "Bu daha da haksız")
    with pytest.raises(Refused):
        filing.appeal(case.pk, seat, "Bu daha da haksız")
    court.rule(hakem, case, "reverse", reverses=suspension)
    assert not filing.may_appeal(case, seat)


def differences(match):
    return [line for check in checks.check_match(match.pk) for line in check.differences]


def test_the_audit_finds_a_revision_that_no_ruling_explains(case, hakem):
    court.rule(hakem, case, "put_last", 0)
    results.revise(case.match_id, "ruling:999", void=True)
    assert differences(case.match) == ["No ruling explains result 3."]
