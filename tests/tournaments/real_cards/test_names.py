"""Names without accounts: listed, claimed, hidden and erased."""

import pytest
from django.apps import apps

from accounts import lifecycle, sanctions
from accounts.models import User
from accounts.signals import exporting
from kagitoyna.core.errors import Forbidden, Refused
from tests.tables import account
from tests.tournaments.events import later, organiser
from tests.tournaments.real_cards.nights import (
    do,
    draw,
    drawn,
    listed,
    person,
    points,
    score,
    seating,
    url,
)
from tests.visitors import logged_in
from tournaments.models import ERASED_NAME, Claim
from tournaments.reporting import audit
from tournaments.running import creation, entries, hiding
from tournaments.running.real_cards import claims, field, rounds
from tournaments.store import current_tables

pytestmark = pytest.mark.django_db


def is_stored(name):
    return any(name in str(list(model._base_manager.values_list())) for model in apps.get_models())


def claimed(night, name, user):
    claims.ask(night.pk, user, person(night, name).pk)
    return do(claims.agree, night, Claim.objects.get().pk)


def test_a_list_is_saved_only_after_its_preview_and_a_name_only_once():
    night, desk = listed(0), logged_in(organiser())
    preview = desk.post(url("add_list", night), {"text": "1. Işık Er\n2. İlker Öz"})
    assert not night.persons.exists()
    desk.post(url("add_list", night), {"lines": preview.context["carried"], "step": "save"})
    assert [each.name for each in night.entrants.filter(checked_in=False)] == [
        "Işık Er",
        "İlker Öz",
    ]
    with pytest.raises(Refused, match="zaten listede"):
        do(field.add, night, [[field.Named("Yeni")], [field.Named("IŞIK ER")]])
    with pytest.raises(Refused, match="en az iki"):
        draw(night)
    do(claims.strike_off, do(creation.edit, night, game="yanik"), person(night, "Işık Er").pk)
    assert not is_stored("Işık Er") and night.entrants.count() == 1


def test_a_name_is_an_accounts_only_when_the_organiser_agrees(client):
    night, user = drawn(4, rounds=1), account("Şampiyon")
    winner = seating(score(night))[0][0]
    logged_in(user).post(url("own_name", night), {"person_id": person(night, winner).pk})
    claim = Claim.objects.get()
    with pytest.raises(Forbidden):
        claims.agree(night.pk, user, claim.pk)
    assert night.name not in client.get("/tournaments/?tab=mine").text and not user.entries.exists()

    do(claims.agree, night, claim.pk)
    assert user.entries.get().trophy == 1 and not user.ledger.exclude(amount=1500).exists()
    with pytest.raises(Refused, match="sahiplenilemez"):
        claims.ask(night.pk, account("Başkası"), person(night, winner).pk)
    download = {k: v for _by, part in exporting.send(User, user=user) for k, v in part.items()}
    assert download["real_card_names"] == [{"written": winner, "code": night.code}]
    assert [(each["total"], each["points"]) for each in download["real_card_results"]] == [(9, 4)]
    assert not do(claims.unlink, night, person(night, winner).pk).entrants.exclude(user=None)


def test_an_erased_name_is_nowhere_and_its_results_stay():
    night = drawn(4)
    name = seating(night)[0][0]
    pk = person(night, name).pk
    do(field.substitute, draw(score(night)), pk, "Yedek")
    with pytest.raises(Forbidden):
        claims.erase(night.pk, account("Başkası"), pk)
    do(claims.erase, night, pk)
    assert not is_stored(name) and points(night)[ERASED_NAME] == 4


def test_deleting_an_account_erases_the_names_that_it_had():
    over, coming, user = (
        score(drawn(2, game="yanik", partners=True, rounds=1)),
        listed(3),
        account("Gidici"),
    )
    claimed(over, "Eş 2", user)
    entries.enter(coming.pk, user)
    do(field.check_in, coming, user.entries.get(tournament=coming).pk)
    assert "Gidici" in current_tables(draw(coming)).get().pad.names
    lifecycle.erase(user)
    assert not is_stored("Eş 2") and not is_stored("Gidici")
    assert f"Ad 2 & {ERASED_NAME}" in points(over) and not list(audit.differences())


def test_an_account_enters_by_itself_but_is_checked_in_at_the_desk():
    night, user = listed(3), account("Kendisi")
    entrant = entries.enter(night.pk, user)
    with pytest.raises(Refused, match="organiser checks you in"):
        entries.check_in(night.pk, user)
    assert "Kendisi" not in seating(draw(night))[0]
    with pytest.raises(Refused, match="Ask the organiser"):
        entries.enter(night.pk, account("Geç"))
    seat = seating(do(field.check_in, night, entrant.pk))[0].index("Kendisi") + 1
    visitor = logged_in(user)
    assert f"Masa 1, {seat}. sandalye" in visitor.get(url("detail", night)).text
    assert visitor.get(url("seat", night)).url == night.get_absolute_url()


def test_a_hidden_night_shows_its_names_only_to_its_desk(client):
    night = drawn(4)
    assert "Ad 3" in hiding.text_of(night)
    hiding.set_hidden(night.pk, account("Hakem"), hidden=True)
    assert client.get(url("detail", night)).status_code == 403
    assert "Ad 3" in logged_in(organiser()).get(url("print", night, "names")).text


def test_a_suspended_organiser_takes_no_step():
    night = drawn(4)
    sanctions.impose(organiser().pk, "suspend", later(hours=1), "", "key")
    with pytest.raises(Refused):
        do(rounds.start, night, 1)
