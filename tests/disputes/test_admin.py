import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from accounts.models import LedgerEntry, User
from games.disputes import moderators
from games.disputes.models import Act, Ruling, WalkOut
from games.matches import control
from games.matches.models import DealSet, LoggedMove, Match
from games.rooms import chat, seating
from kagitoyna.maintenance.models import Maintenance
from tests.disputes import court
from tests.tables import account, table

OUR_MODELS = [model for model in admin.site._registry if model is not Group]


def page_of(model, view="changelist", *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def case_page(case):
    return page_of(case, "change", case.pk)


def listed(client, model, **query):
    return list(client.get(page_of(model), query).context["cl"].result_list)


def every_page(client):
    for model in OUR_MODELS:
        yield client.get(page_of(model), {"_facets": "True"})
        for row in model._default_manager.all()[:2]:
            yield client.get(page_of(model, "change", row.pk), follow=True)


def test_a_case_is_settled_from_its_page(client, case, four, hakem):
    chat.say(case.match, four[1], "Kozu <i>sakla</i>")
    client.force_login(hakem)
    page = client.get(case_page(case)).text
    assert "?embed=1&amp;deal=0&amp;move=7" in re.search(r"<iframe[^>]*>", page)[0]
    assert page.count('data-check="passed"') == 3
    assert "Kozu &lt;i&gt;sakla" in page and "signs, not verdicts" in page

    form = {"kind": "put_last", "seat": court.seat_of(case, 0).pk, "amount": "x", "reason": "Hile"}
    preview = client.post(case_page(case), {**form, "do": "preview"})
    assert re.findall(r"data-new-balance>(\d+)", preview.text) == ["1499", "1501", "1500", "1500"]
    assert court.balances(four) == court.AS_PLAYED

    assert client.post(case_page(case), {**form, "do": "confirm"}).status_code == 409
    confirm = {**form, "do": "confirm", "fingerprint": preview.context["effect"].fingerprint}
    assert client.post(case_page(case), confirm).status_code == 302
    assert "not given twice" in client.post(case_page(case), confirm).text
    assert court.balances(four) == [1499, 1501, 1500, 1500]


def test_an_incomplete_ruling_is_explained(client, running, four, hakem):
    case = court.report(running, four[0])
    client.force_login(hakem)
    good = {"do": "preview", "kind": "mute", "hours": 1, "reason": "Küfür"}
    good["seat"] = court.seat_of(case, 1).pk
    for field, change in [
        ("reason", {"reason": " "}),
        ("reason", {"reason": "\0"}),
        ("kind", {"kind": "hang"}),
        ("seat", {"seat": ""}),
        ("seat", {"seat": 10**30}),
        ("hours", {"hours": 10**30}),
        ("amount", {"kind": "adjust", "amount": 0}),
        ("amount", {"kind": "adjust", "amount": 1001}),
        ("reverses", {"kind": "reverse"}),
    ]:
        answer = client.post(case_page(case), good | change)
        assert list(answer.context["form"].errors) == [field], change
    assert "not complete" in client.post(case_page(case), {"do": "ask"}).text
    assert not Act.objects.exists()


def test_every_page_opens_under_the_strict_policy(client, case, four, hakem, owner):
    court.rule(hakem, case, "suspend", 1, hours=1)
    WalkOut.objects.create(seat=court.seat_of(case, 2))
    seating.open_room(four[0], game="yanik")
    client.force_login(owner)
    for page in every_page(client):
        assert page.status_code == 200
        assert not re.search(r"<style|\sstyle=|<script(?![^>]*(src=|application/json))", page.text)


@pytest.mark.parametrize("ended_while_others_play", [False, True])
def test_no_page_shows_the_cards_of_deals_in_play(
    client, running, four, owner, ended_while_others_play
):
    if ended_while_others_play:
        share_deals(running, account("Komşu"))
        control.abandon(running.pk)
    court.report(running, four[0], deal=0, move=7)
    cards = "|".join(move["card"] for move in running.moves.values_list("move", flat=True)[5:])
    client.force_login(owner)
    for page in every_page(client):
        assert court.SECRET not in page.text and "<iframe" not in page.text
        assert not re.search(rf"\b({cards})\b", page.text)
    assert listed(client, LoggedMove) == listed(client, LoggedMove, match=running.pk) == []


def share_deals(match, user):
    """Seat `user` at a second table, as if the deals had been shared from the start."""
    DealSet.objects.update(shared=True)
    Match.objects.update(watchable=False)
    return table(user, deal_set=match.deal_set)


def test_no_list_can_be_asked_about_a_secret(client, running, owner):
    client.force_login(owner)
    paths = ("live", "deal_set__secret", "moves__move", "move", "password", "seed")
    # The notice has a form in place of a list.
    for model in set(OUR_MODELS) - {Maintenance}:
        for lookup in (f"{via}{path}__contains" for via in ("", "match__") for path in paths):
            assert client.get(page_of(model), {lookup: "0"}).status_code == 400, (model, lookup)
    assert listed(client, Match, q=court.SECRET) == listed(client, Match, q='"held"') == []


def test_odd_addresses_never_crash_a_list(client, running, owner):
    client.force_login(owner)
    odd = ("\0", "9" * 30, "(\\[İ ß²")
    for model in OUR_MODELS:
        for value in odd:
            queries = [{name: value} for name in ("q", "kind", "rated", "user", "match")]
            assert all(client.get(page_of(model), query).status_code < 500 for query in queries)
        assert client.get(page_of(model, "change", "9" * 30)).status_code in (302, 404)


def test_search_knows_turkish_letters(client, running, four, hakem):
    case = court.report(running, four[0])
    client.force_login(hakem)
    for typed, user in (("ışık", 0), ("isik", 0), ("irem", 1), ("İrem".lower(), 1), ("ÇAĞRI", 2)):
        assert listed(client, User, q=typed) == [four[user]]
    assert listed(client, Match, q="ışık ÖMER") == [running]
    assert listed(client, type(case), q="ANLAŞMALI") == [case]
    assert listed(client, User, q="i.em") == []


def test_logs_cannot_be_edited_or_deleted_even_by_a_superuser(client, case, hakem, owner):
    court.rule(hakem, case, "dismiss")
    client.force_login(owner)
    for model in (LoggedMove, LedgerEntry, Act, Ruling, Match):
        row, rows = model.objects.first(), model.objects.count()
        for page in (
            page_of(model, "add"),
            *(page_of(model, v, row.pk) for v in ("change", "delete")),
        ):
            assert client.post(page, {"post": "yes"}).status_code == 403
        bulk = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        client.post(page_of(model), bulk)
        assert model.objects.count() == rows


def test_the_hakem_group_is_ready_and_changes_nothing_but_cases(hakem):
    granted = hakem.get_all_permissions()
    assert len(granted) == sum(map(len, moderators.PERMISSIONS.values()))
    assert {name for name in granted if ".view_" not in name} == {"disputes.settle_case"}


def test_only_a_superuser_changes_privileges(client, four, hakem, owner):
    User.objects.update(email="gizli@example.org")
    hakem.user_permissions.set(Permission.objects.filter(codename__regex="_(user|group)$"))
    client.force_login(hakem)
    raise_up = {"is_active": "on", "is_staff": "on", "is_superuser": "on"}
    for page in (
        page_of(User, "change", hakem.pk),
        page_of(User, "add"),
        page_of(Group, "change", Group.objects.get().pk),
        reverse("admin:auth_user_password_change", args=[owner.pk]),
    ):
        assert client.post(page, raise_up).status_code == 403
    assert "gizli@" not in client.get(page_of(User, "change", owner.pk)).text
    assert listed(client, User, q="gizli@") == []

    client.force_login(owner)
    appoint = {"is_active": "on", "is_staff": "on", "groups": Group.objects.get().pk}
    client.post(page_of(User, "change", four[0].pk), appoint)
    assert User.objects.get(pk=four[0].pk).has_perm(moderators.SETTLE)


def test_a_moderator_sees_nothing_of_a_case_about_their_own_match(client, running, four, hakem):
    case = court.report(running, four[0])
    court.rule(hakem, case, "warn", 2)
    moderators.appoint(four[1])
    client.force_login(four[1])
    page = client.get(case_page(case), follow=True).text
    assert "You played in this match" in page and "Anlaşmalı" not in page
    assert listed(client, type(case)) == listed(client, Act) == listed(client, Ruling) == []


def test_a_moderator_who_is_playing_the_same_deals_must_wait(client, running, four, hakem):
    case, own = court.report(running, four[0]), share_deals(running, hakem)
    client.force_login(hakem)
    assert "playing the same deals" in client.get(case_page(case), follow=True).text
    control.abandon(own.pk)
    assert client.get(case_page(case)).status_code == 200


def test_staff_without_the_group_cannot_open_a_case(client, running, hakem):
    opening = reverse("admin:disputes_case_open", args=[running.code])
    client.force_login(clerk := account("Katip", is_staff=True))
    assert client.post(opening).status_code == 403
    client.force_login(hakem)
    page = client.post(opening).url
    client.force_login(clerk)
    assert client.get(page).status_code == 403
