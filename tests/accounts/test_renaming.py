from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.models import FormerName
from games.matches import store
from tests.tables import PASSWORD, account, table
from tests.visitors import log_in, logged_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def selim():
    return account("Selim")


def rename(user, name, password=PASSWORD):
    page = logged_in(user).post(reverse("accounts:name"), {"username": name, "password": password})
    user.refresh_from_db()
    return page


def test_the_new_name_is_everywhere_and_the_old_one_still_leads_to_it(client, selim):
    match, elsewhere = table(selim), logged_in(selim)
    for _ in range(2):
        assert rename(selim, " Işık  Bey ").status_code == 302
    assert (
        selim.name == selim.seats.get().name == store.load(match.pk).sitters[0].name == "Işık Bey"
    )
    assert unquote(client.get("/players/SELİM/?page=2").url) == "/players/Işık Bey/?page=2"
    moved = client.get("/players/Selim/points/batak/")
    assert unquote(moved.url) == "/players/Işık Bey/points/batak/"
    assert log_in(client, "Selim").wsgi_request.user == selim
    held = elsewhere.get(reverse("accounts:export")).json()["account"]
    assert [former["name"] for former in held["former_names"]] == ["Selim"]


def test_an_old_name_is_only_its_holders_until_the_account_goes(selim):
    rename(selim, "Işık")
    assert "alınmış" in sign_up(Client(), "selim").text
    assert "çok benziyor" in rename(account("Komşu"), "SeIim").text
    assert "yeniden değiştirebilirsin" in rename(selim, "Selim").text
    FormerName.objects.update(at=timezone.now() - timedelta(days=30))
    rename(selim, "Selim")
    assert selim.name == "Selim"
    logged_in(selim).post(reverse("accounts:delete"), {"password": PASSWORD})
    assert sign_up(Client(), "Işık").status_code == 302


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("Yeni", "yanlış", "yanlış yazdın"),
        ("a/b", PASSWORD, "iki nokta"),
        ("a" * 21, PASSWORD, "en çok 20"),
        ("ÇAYCI", PASSWORD, "alınmış"),
    ],
)
def test_a_refused_name_changes_nothing(selim, name, password, cause):
    assert cause in rename(selim, name, password).text
    assert (selim.name, selim.former_names.count()) == ("Selim", 0)


def test_a_muted_person_cannot_speak_through_their_name(selim):
    sanctions.impose(selim.pk, "mute", timezone.now() + timedelta(days=1), "", "test")
    assert "adını değiştiremez" in rename(selim, "Yeni").text
