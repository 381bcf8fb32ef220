import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import lifecycle
from accounts.models import User
from games.matches import store
from games.rules import GAMES
from kagitoyna.core.errors import Refused
from tests.tables import PASSWORD, account
from tests.visitors import guest_at_a_table, is_in, sign_up

pytestmark = pytest.mark.django_db


def test_registering_logs_in_and_opens_every_games_ledger(client):
    assert sign_up(client, "  Işık   Öğüt ").url == "/"
    user = User.objects.get()
    assert (user.username, user.email, is_in(client)) == ("Işık Öğüt", "", True)
    assert dict(user.ledger.values_list("game", "amount")) == dict.fromkeys(GAMES, 1500)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "IŞIK"}, "Bu ad alınmış"),
        ({"name": ""}, "Bu alanı doldur"),
        ({"name": "a" * 21}, "en çok 20"),
        ({"name": "guest:1"}, "iki nokta"),
        ({"name": "a\u200bb"}, "görünmeyen"),
        ({"name": "a\0b"}, "errorlist"),
        ({"password": "kısa"}, "Şifre en az 8"),
        ({"password": "password1"}, "çok yaygın"),
        ({"password": "90817263544"}, "yalnızca rakam"),
        ({"name": "Kahveci Nuri", "password": "kahvecinuri"}, "çok benziyor"),
        ({"email": "ISIK@example.com"}, "başka bir hesapta"),
        ({"email": "a" * 250 + "@example.com"}, "254"),
    ],
)
def test_a_bad_form_names_its_cause_and_adds_nobody(client, fields, cause):
    account("ışık", email="isik@example.com", email_status="confirmed")
    assert cause in sign_up(client, **{"name": "Deniz"} | fields).text
    assert User.objects.count() == 1


def test_the_loser_of_a_race_for_a_name_is_refused():
    lifecycle.register("IŞIK", PASSWORD)
    with pytest.raises(Refused, match="alınmış"):
        lifecycle.register("ışık", PASSWORD)


def test_a_guest_keeps_the_row_and_the_running_table(client, closed):
    guest, match = guest_at_a_table(client)
    sign_up(client, "Deniz", email="deniz@example.com")
    user, sitter = User.objects.get(), store.load(match.pk).sitters[0]
    assert (user.pk, user.name, user.is_guest) == (guest.pk, "Deniz", False)
    assert (sitter.user_id, sitter.name, sitter.guest) == (user.pk, "Deniz", False)
    assert user.seats.get().name == "Deniz"
    assert user.balances.count() == len(GAMES)
    assert closed == [(user.pk, None)]
    assert match.get_absolute_url() in client.get("/").text


def test_a_club_registers_behind_one_router():
    assert all(sign_up(Client(), f"Üye {number}").status_code == 302 for number in range(64))


def test_sign_ups_from_one_address_have_a_limit(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/h/ip"}
    sign_up(Client(), "Bir")
    refused = sign_up(Client(), "İki")
    assert (refused.status_code, "Çok fazla deneme" in refused.text) == (429, True)
    assert sign_up(Client(REMOTE_ADDR="192.0.2.7"), "Üç").status_code == 302


def test_createsuperuser_keeps_the_rules_of_names():
    def create(name):
        call_command("createsuperuser", username=name, email="", interactive=False, verbosity=0)

    create("Işık Hanım")
    assert User.objects.get().is_superuser
    for name in ("ışık hanım", "lşık Hanım", "a:b"):
        with pytest.raises(CommandError):
            create(name)
