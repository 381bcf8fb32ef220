import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import lifecycle, renaming, sanctions
from clubs import access, founding, joining, members
from clubs.models import Club
from games.disputes import rulings
from games.disputes.models import Case
from kagitoyna.core.errors import Forbidden, Refused
from tests.clubs.nights import FOUR, event_of, joined, member, night, season_of, totals, url
from tests.disputes.court import moderator, proposal
from tests.tables import account
from tests.visitors import logged_in
from tournaments.running.real_cards import claims


def approve(club, name=None):
    claimed = member(club, name).pk if name else None
    joining.approve(club.pk, club.owner, club.applications.get().pk, claimed)


def promoted(club, name):
    user = joined(club, name)
    members.set_helper(club.pk, club.owner, member(club, name).pk, helper=True)
    return user


def test_a_list_is_added_once_however_it_is_spelt(club, owner, monkeypatch):
    assert members.add(club.pk, owner, FOUR) == 4
    assert members.add(club.pk, owner, ["IŞIK  ER", "ilker öz", "Can"]) == 1
    members.remove(club.pk, owner, (first := member(club, "Can")).pk)
    assert members.add(club.pk, owner, ["can"]) == 1 and member(club, "Can") == first
    monkeypatch.setattr(members, "MOST_MEMBERS", 7)
    with pytest.raises(Refused, match="7"):
        members.add(club.pk, owner, ["Bir", "İki"])
    assert club.members.present().count() == 6


def test_joining_is_open_or_by_approval_and_the_removed_must_ask(club, owner):
    ali = joined(club, "Ali")
    members.remove(club.pk, owner, member(club, "Ali").pk)
    assert not joining.join(club.pk, ali)
    approve(club)
    assert access.membership(club, ali)
    founding.edit(club.pk, owner, by_approval=True)
    veli = joined(club, "Veli")
    joining.decline(club.pk, owner, club.applications.get().pk)
    assert not access.membership(club, veli) and veli.notices.count() == 1
    assert owner.notices.count() == 1


def test_a_claim_needs_approval_and_brings_the_results(club, owner):
    event = night(club, season := season_of(club), FOUR)
    user = joined(club, "isik")
    assert not joining.join(club.pk, user, "IŞIK ER")
    assert member(club, "Işık Er").user is None
    approve(club, "Işık Er")
    assert club.members.get(user=user).name == "Işık Er"
    assert totals(season)[1] == ("Işık Er", 5)
    assert event.tournament.persons.get(user=user)
    with pytest.raises(Refused):
        joined(club, "Başkası", "ışık er")


def test_an_owner_who_is_on_their_own_list_needs_no_approval(club, owner):
    members.add(club.pk, owner, FOUR)
    assert joining.join(club.pk, owner, "Şule Ak")
    own = access.membership(club, owner)
    assert (own.name, own.helper, club.members.count()) == ("Şule Ak", True, 4)


def test_a_name_that_is_erased_from_one_night_leaves_the_season(club, owner):
    event = night(club, season := season_of(club), FOUR)
    claims.erase(event.tournament_id, owner, event.tournament.persons.get(written=FOUR[0]).pk)
    assert totals(season) == list(zip(FOUR[1:], [5, 3, 1], strict=True))


def test_a_name_changes_and_is_erased_everywhere_and_the_places_stay(club, owner, client):
    event = night(club, season := season_of(club), FOUR)
    members.rename(club.pk, owner, member(club, "Işık Er").pk, "Işık Eren")
    members.erase(club.pk, owner, member(club, "Ayşe Kaya").pk)
    assert totals(season)[:2] == [("Silinmiş üye", 7), ("Işık Eren", 5)]
    for path in (event.tournament.get_absolute_url(), season.get_absolute_url(), url("club", club)):
        page = client.get(path).text
        assert "Işık Eren" in page and "Ayşe" not in page


def test_a_helper_runs_the_events_until_they_stop_helping(club, owner):
    helper, other = promoted(club, "Yardımcı"), promoted(club, "Öteki")
    tournament = event_of(club).tournament
    assert tournament.may_be_run_by(helper) and not tournament.may_be_run_by(joined(club, "Üye"))
    with pytest.raises(Forbidden):
        members.remove(club.pk, helper, member(club, other.name).pk)
    founding.hand_over(club.pk, owner, member(club, helper.name).pk)
    members.leave(club.pk, owner)
    tournament.refresh_from_db()
    assert tournament.organiser == helper and not tournament.may_be_run_by(owner)


def test_a_muted_account_writes_nothing_and_a_removed_name_goes(club, owner):
    rude = joined(club, "Kaba")
    renaming.remove(rude, "ruling:1")
    assert club.members.get(user=rude).name.startswith("Oyuncu")
    sanctions.impose(owner.pk, "mute", timezone.now() + timedelta(hours=1), "", "key")
    for write in (
        lambda: members.add(club.pk, owner, ["Yeni"]),
        lambda: founding.edit(club.pk, owner, name="Yeni"),
        lambda: founding.found(owner, "batak", name="Yeni"),
        lambda: season_of(club),
    ):
        with pytest.raises(Forbidden):
            write()


def test_an_owners_deletion_passes_the_club_on_and_the_last_one_closes_it(club, owner, client):
    joined(club, "Eski")
    helper = promoted(club, "Yardımcı")
    played = night(club, season := season_of(club), ["Sekreter", *FOUR[:3]]).tournament
    coming = event_of(club).tournament
    held = json.dumps(lifecycle.export(owner), default=str, ensure_ascii=False)
    assert '"place": 1, "points": 7' in held and held.count("Çınaraltı") == 2
    lifecycle.erase(owner)
    for row in (club, coming):
        row.refresh_from_db()
    assert (club.owner, coming.organiser, coming.upcoming) == (helper, helper, True)
    assert totals(season)[0] == ("Silinmiş üye", 7)
    assert "Sekreter" not in client.get(played.get_absolute_url()).text
    lifecycle.erase(helper)
    lifecycle.erase(Club.objects.get().owner)
    coming.refresh_from_db()
    assert coming.phase == "cancelled" and client.get(url("club", club)).status_code == 404
    assert "Ayşe" not in client.get(played.get_absolute_url()).text


def test_a_reported_club_is_hidden_and_comes_back_on_appeal(club, owner, client):
    founding.edit(club.pk, owner, seen_by="all", description="Ayıp söz")
    season, judge = season_of(club, name="Ayıp lig"), moderator("Hakem1")
    client.post(reverse("disputes:report_club", args=[club.code]), {"text": "Küfür var."})
    case, own = Case.objects.get(), logged_in(owner)
    assert "Ayıp lig" in case.reports.get().quoted
    assert "Ayıp söz" in logged_in(judge).get(f"/admin/disputes/case/{case.pk}/change/").text

    def rule(kind, **fields):
        ruling = proposal(judge, case, kind, **fields)
        rulings.confirm(ruling, rulings.preview(ruling).fingerprint)
        return ruling

    hidden = rule("hide_club")
    for path in ("/clubs/", url("club", club), season.get_absolute_url(), url("seasons", club)):
        for page in (own.get(path).text, client.get(path).text):
            assert "Ayıp" not in page and "Çınaraltı" not in page
    with pytest.raises(Forbidden):
        founding.edit(club.pk, owner, name="Yine ayıp")
    own.post(reverse("disputes:conduct_appeal", args=[case.pk]), {"appeal-text": "Şakaydı."})
    assert case.appeals.count() == 1
    rule("reverse", reverses=hidden)
    assert "Ayıp söz" in client.get("/clubs/").text


def test_an_account_owns_only_so_many_clubs(owner, monkeypatch):
    monkeypatch.setattr(founding, "MOST_CLUBS_OWNED", 1)
    form, own = (
        {"name": "<b>K", "game": "batak", "seen_by": "link", "zone": "UTC"},
        logged_in(owner),
    )
    assert "&lt;b&gt;K" in own.post("/clubs/new/", form, follow=True).text
    assert own.post("/clubs/new/", form).context["form"].non_field_errors()
    bad = logged_in(account("Öteki")).post("/clubs/new/", form | {"name": "a" * 61, "zone": "../x"})
    assert set(bad.context["form"].errors) == {"name", "zone"} and Club.objects.count() == 1
