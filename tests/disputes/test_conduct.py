import re

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts import renaming, sanctions
from accounts.models import User
from games.disputes import rulings
from games.disputes.conduct import filing
from games.disputes.models import Case, Ruling
from games.rooms import tidying
from kagitoyna.core.errors import Forbidden, Refused
from tests.disputes import court
from tests.tables import PASSWORD, account, table
from tests.visitors import guest_at_a_table, log_in, logged_in, sign_up
from tournaments.rehearsal import autoplay
from tournaments.running import creation, organising

pytestmark = pytest.mark.django_db


@pytest.fixture
def rude():
    return account("Kaba Ad")


@pytest.fixture
def reported(rude):
    return filing.file_report(rude, account("Tanık"), "Bu ad hakaret.")


@pytest.fixture
def cup(rude):
    return creation.create(
        rude, name="Çirkin Kupa", description="Çirkin tanıtım", game="batak", hands=1, rounds=2
    )


def english(user):
    client = logged_in(user)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client


def rule(by, case, kind, **fields):
    """Through the admin's own preview and confirmation."""
    client, url = english(by), reverse("admin:disputes_case_change", args=[case.pk])
    sent = {"kind": kind, "reason": "Gerekçe.", **fields}
    assert client.get(url).status_code == 200
    preview = client.post(url, sent | {"do": "preview"}).text
    sent |= {"do": "confirm", "fingerprint": re.search(r'"fingerprint" value="(\w+)', preview)[1]}
    assert [client.post(url, sent).status_code for _ in range(2)] == [302, 409]
    case.refresh_from_db()
    return case.rulings.last()


def test_anyone_reports_a_name_and_its_holder_learns_nothing_of_it(client, rude, hakem):
    url = reverse("disputes:report_name", args=[rude.pk])
    assert url in client.get(reverse("profiles:profile", args=[rude.name])).text
    assert "errorlist" in client.post(url, {"text": " "}).text
    for _ in range(2):
        page = client.post(url, {"text": "<b>Hakaret"}, follow=True).text
    case = Case.objects.get()
    assert (case.reports.get().quoted, "&lt;b&gt;Hakaret" in page) == ("Kaba Ad", True)
    assert case.get_absolute_url() in client.get(reverse("disputes:mine")).text
    assert "Kaba Ad" in english(hakem).get(reverse("admin:disputes_case_changelist")).text

    rule(hakem, case, "dismiss")
    assert "on your report" in client.get(reverse("accounts:notices")).text
    assert logged_in(rude).get(case.get_absolute_url()).status_code == 403
    assert not rude.notices.exists()
    client.post(url, {"text": "Yine."})
    assert Case.objects.count() == 2


def test_a_name_is_removed_appealed_and_given_back(client, rude, reported, hakem):
    match, second = table(rude), court.moderator("İkinci")
    removal = rule(hakem, reported, "rename")
    rude.refresh_from_db()
    assert re.fullmatch(r"Oyuncu \d+", rude.name)
    assert match.seats.first().name == rude.name
    assert client.get("/players/Kaba Ad/").status_code == 404
    assert "alınmış" in sign_up(Client(), "kaba ad").text
    assert log_in(client, "Kaba Ad").wsgi_request.user == rude
    with pytest.raises(Refused, match="taken"):
        renaming.choose(rude, "Kaba Ad")
    assert "removed your name" in client.get(reverse("accounts:notices")).text
    page = client.get(reported.get_absolute_url()).text
    assert ["Gerekçe." in page, "Tanık" in page, "hakaret" in page] == [True, False, False]
    for log in ("act", "ruling"):
        assert rude.name in english(second).get(reverse(f"admin:disputes_{log}_changelist")).text

    for _ in range(2):
        appeal = reverse("disputes:conduct_appeal", args=[reported.pk])
        assert client.post(appeal, {"appeal-text": "Soyadım bu.", "press": "1"}).status_code == 302
    reported.refresh_from_db()
    assert (reported.moderator, reported.appeals.count()) == (second, 1)
    with pytest.raises(Forbidden):
        rulings.preview(court.proposal(hakem, reported, "uphold"))
    rule(second, reported, "reverse", reverses=removal.pk)
    rude.refresh_from_db()
    assert rude.name == match.seats.first().name == "Kaba Ad"
    assert not filing.may_appeal(reported, rude)


def test_a_name_chosen_after_a_removal_outlasts_its_reversal(rude, reported, hakem):
    removal = rule(hakem, reported, "rename")
    renaming.choose(rude, "Nazik")
    rule(hakem, reported, "reverse", reverses=removal.pk)
    assert User.objects.named("Kaba Ad").name == "Nazik"


def test_a_name_that_changed_since_the_preview_is_not_removed(rude, reported, hakem):
    effect = rulings.preview(court.proposal(hakem, reported, "rename"))
    renaming.choose(rude, "Nazik")
    with pytest.raises(rulings.EffectChanged):
        rulings.confirm(court.proposal(hakem, reported, "rename"), effect.fingerprint)


@pytest.mark.parametrize("kind", ["mute", "suspend"])
def test_a_sanction_needs_no_match_or_report_and_each_can_be_appealed(rude, hakem, kind):
    english(hakem).post(reverse("admin:disputes_case_open_person", args=[rude.pk]))
    case = Case.objects.get()
    rule(hakem, case, "warn")
    filing.appeal(case.pk, rude, "Haksız.")
    sanction = rule(hakem, case, kind, hours=24)
    with pytest.raises(Forbidden):
        sanctions.check_may_chat(rude)
    assert "Send the appeal" in english(rude).get(case.get_absolute_url()).text
    rule(hakem, case, "reverse", reverses=sanction.pk)
    sanctions.check_may_chat(rude)


def test_a_hidden_tournament_shows_none_of_its_text_and_plays_on(client, cup, rude, hakem):
    entrants = [account("Bir"), account("İki")]
    autoplay.enter_all(cup, entrants, "")
    organising.announce(cup.pk, rude, "Çirkin duyuru")
    autoplay.start_round(cup)
    client.post(reverse("disputes:report_tournament", args=[cup.code]), {"text": "Ayıp."})
    case = Case.objects.get()
    assert case.reports.get().quoted == "Çirkin Kupa\nÇirkin tanıtım\nÇirkin duyuru"
    hiding = rule(hakem, case, "hide")

    pages = [
        reverse("tournaments:list") + "?tab=mine",
        cup.get_absolute_url(),
        reverse("tournaments:projector", args=[cup.code]),
        reverse("tournaments:download", args=[cup.code, "export.json"]),
        reverse("tournaments:bar", args=[entrants[0].seats.get().match.code]),
    ]
    entrant = logged_in(entrants[0])
    for url in pages:
        page = entrant.get(url)
        assert (page.status_code, "irkin" in page.text) == (200, False), url
    assert cup.code not in client.get(reverse("tournaments:list")).text
    with pytest.raises(Forbidden, match="hidden"):
        organising.announce(cup.pk, rude, "Yine")
    organising.pause(cup.pk, rude)

    rule(hakem, case, "reverse", reverses=hiding.pk)
    assert "Çirkin duyuru" in client.get(cup.get_absolute_url()).text
    assert "Çirkin Kupa" in client.get(reverse("tournaments:list")).text


def test_nobody_handles_a_case_about_themselves_or_their_own_contest(hakem, rude, owner):
    own = filing.file_report(hakem, rude, "Gizli şikâyet")
    rule(owner, own, "dismiss")
    for page in ("case", "ruling", "act"):
        listed = english(hakem).get(reverse(f"admin:disputes_{page}_changelist"))
        assert listed.context["cl"].result_count == 0
    assert english(hakem).get(f"/admin/disputes/case/{own.pk}/change/").status_code == 302
    cup = creation.create(owner, name="Kupa", game="batak", hands=1, rounds=2, rated=True)
    autoplay.enter_all(cup, [hakem, rude], "")
    with pytest.raises(Forbidden):
        filing.open_for(hakem, cup)
    with pytest.raises(Forbidden, match="competing"):
        rulings.preview(court.proposal(hakem, filing.open_for(hakem, rude), "suspend", hours=1))


@pytest.mark.parametrize("kind", ["void", "put_last", "adjust", "hide"])
def test_a_ruling_of_another_kind_of_case_is_refused(reported, hakem, kind):
    url = reverse("admin:disputes_case_change", args=[reported.pk])
    sent = {"do": "preview", "kind": kind, "reason": "x", "amount": 5}
    assert english(hakem).post(url, sent).status_code == 409
    assert Ruling.objects.count() == 0


def test_a_guest_loses_a_name_and_is_held_to_a_mute_after_logging_in(client, hakem):
    guest, match = guest_at_a_table(client, "Kaba")
    case = filing.open_for(hakem, guest)
    rule(hakem, case, "rename")
    rule(hakem, case, "mute", hours=1)
    assert match.seats.first().name.startswith("Misafir ")
    assert client.post("/play/batak/", {"name": "Kaba"}).status_code == 403
    user = account("Deniz")
    log_in(client, "Deniz")
    assert user.sanctions.exists()
    assert "Send the appeal" in client.get(case.get_absolute_url()).text


def test_a_reported_guest_is_not_cleared_away(hakem):
    old = {"is_guest": True, "date_joined": "2020-01-01T00:00Z"}
    named, reporter = (User.objects.create_user(f"guest:{n}", **old) for n in range(2))
    case = filing.file_report(named, reporter, "Ayıp.")
    tidying.remove_old_rows()
    assert list(User.objects.filter(is_guest=True)) == [named]
    rule(hakem, case, "warn")


def test_deleting_an_account_takes_its_words_and_its_name_out_of_cases(rude, reported, hakem):
    witness = reported.reports.get().by
    assert "hakaret" in logged_in(witness).get(reverse("accounts:export")).text
    for user in (witness, rude):
        logged_in(user).post(reverse("accounts:delete"), {"password": PASSWORD})
    assert list(reported.reports.values_list("text", "quoted")) == [("", "")]
    with pytest.raises(Refused, match="kapatılmış"):
        rulings.preview(court.proposal(hakem, reported, "rename"))
    rule(hakem, reported, "dismiss")
