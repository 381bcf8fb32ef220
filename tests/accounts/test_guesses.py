import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import guesses
from accounts.models import Guess
from tests.tables import PASSWORD, account
from tests.visitors import is_in, log_in, logged_in

pytestmark = pytest.mark.django_db
LOCKED = "Çok fazla hatalı"
NEW = {"password1": "yeni-bir-sifre-7", "password2": "yeni-bir-sifre-7"}


@pytest.fixture
def isik():
    return account("Işık", email="isik@example.com")


def test_every_form_and_login_shares_one_count_with_no_cache(client, isik, settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    inside = logged_in(isik)
    for login in ("Işık", "ISIK@example.com") * 2:
        assert LOCKED not in log_in(client, login, "yanlış").text
    for page in ("accounts:email", "accounts:delete", "accounts:name", "account_change_password"):
        sent = {"password": "yanlış", "oldpassword": "yanlış"}
        assert "yanlış yazdın" in inside.post(reverse(page), sent).text
    for login in ("Işık", "isik@example.com"):
        assert LOCKED in log_in(client, login).text

    Guess.objects.update(at=timezone.now() - guesses.COUNTED_FOR - timedelta(seconds=1))
    log_in(client, "Işık")
    guesses.forget_old()
    assert (is_in(client), Guess.objects.count()) == (True, 0)


def test_an_unknown_address_locks_as_a_known_one_does(client):
    pages = [log_in(client, "kimse@example.com").text for _ in range(9)]
    assert [LOCKED in page for page in pages] == [False] * 8 + [True]


def test_a_reset_lifts_the_lock(client, isik, mailoutbox):
    for _ in range(8):
        log_in(client, "Işık", "yanlış")
    client.post(reverse("account_reset_password"), {"email": isik.email})
    client.post(client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url, NEW)
    assert log_in(Client(), "Işık", NEW["password1"]).status_code == 302


def test_guesses_that_are_still_being_checked_count_for_the_account(isik):
    def nested(depth):
        checked.append(depth)
        return guesses.counted("Işık", "192.0.2.1", lambda: nested(depth + 1))

    checked = []
    with pytest.raises(guesses.TooManyGuesses):
        guesses.counted("Işık", "192.0.2.1", lambda: nested(1))
    assert max(checked) == 8


def test_two_hundred_log_in_from_one_address_after_two_slips_each(isik):
    for number in range(400):
        guesses.counted(f"Üye {number // 2}", "127.0.0.1", lambda: None)
    # As many again are being checked at this moment.
    Guess.objects.bulk_create(Guess(target=str(number)) for number in range(200))
    assert log_in(Client(), "Işık").status_code == 302


def test_an_address_that_tries_many_names_is_stopped(isik, monkeypatch):
    monkeypatch.setattr(guesses, "MOST_FROM_AN_ADDRESS", 3)
    for name in "abc":
        log_in(Client(), name)
    assert LOCKED in log_in(Client(), "Işık", PASSWORD).text
    assert log_in(Client(REMOTE_ADDR="192.0.2.7"), "Işık").status_code == 302
