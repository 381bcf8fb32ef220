import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from tests.tables import PASSWORD, account
from tests.visitors import guest_at_a_table, is_in, log_in, logged_in

pytestmark = pytest.mark.django_db
NEW = {"password1": "yeni-bir-sifre-7", "password2": "yeni-bir-sifre-7"}


@pytest.fixture
def isik():
    return account("Işık", email="Isik@Example.com")


@pytest.mark.parametrize("login", ["Işık", "IŞIK", " ışık ", "ISIK@example.com"])
def test_any_spelling_logs_in(client, isik, login):
    log_in(client, login)
    assert is_in(client)


@pytest.mark.parametrize(
    "login", ["Işık", "kimse", "kimse@example.com", "a\0", "ş" * 20_000], ids=range(5)
)
def test_a_wrong_login_is_explained(client, isik, login):
    assert "errorlist" in log_in(client, login, "yanlış-şifre").text
    assert not is_in(client)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/lobby/", "/lobby/"), ("//example.org/", "/"), ("http://[", "/"), ("javascript:x", "/")],
)
def test_logging_in_leads_on_only_within_the_site(client, isik, wanted, reached):
    assert client.get(reverse("account_login"), {"next": wanted}).status_code == 200
    assert log_in(client, "Işık", query_params={"next": wanted}).url == reached


def test_wrong_passwords_are_counted_over_spellings_and_hosts(client, isik):
    for login in ("ışık", "IŞIK", "işik", "İŞİK"):
        for host in ("localhost", "127.0.0.1"):
            assert "şifre yanlış" in log_in(client, login, "yanlış", HTTP_HOST=host).text
    assert "Çok fazla hatalı" in log_in(client, "Işık").text
    log_in(client, account("Komşu").name)
    assert is_in(client)


def test_a_club_logs_in_behind_one_router_with_a_slip_each():
    for number in range(40):
        member, client = account(f"Üye {number}"), Client()
        log_in(client, member.name, "yanlış")
        assert log_in(client, member.name).status_code == 302


def test_the_admin_logs_in_through_the_sites_form(client):
    account("Işık", is_staff=True)
    posted = client.post("/admin/login/", {"username": "Işık", "password": PASSWORD})
    assert posted.url.startswith(reverse("account_login"))
    assert not is_in(client)
    log_in(client, "IŞIK")
    assert client.get("/admin/").status_code == 200


def test_a_suspended_person_logs_in_and_is_told(client, isik):
    sanctions.impose(isik.pk, "suspend", timezone.now() + timedelta(days=1), "", "test")
    log_in(client, "Işık")
    assert "Hesabın askıda" in client.get(reverse("accounts:settings")).text


def test_a_guest_who_logs_in_is_a_guest_no_more(client, isik, closed):
    guest, _ = guest_at_a_table(client)
    log_in(client, "Işık")
    assert closed == [(guest.pk, None)]


def test_logging_out_needs_a_post_and_closes_only_that_logins_sockets(isik, closed):
    here, elsewhere = logged_in(isik), logged_in(isik)
    key = here.session.session_key
    assert here.get(reverse("account_logout")).status_code == 200
    assert is_in(here)
    here.post(reverse("account_logout"))
    assert (is_in(here), is_in(elsewhere), closed) == (False, True, [(isik.pk, key)])


def test_a_new_password_ends_the_other_logins(isik, closed):
    here, elsewhere = logged_in(isik), logged_in(isik)
    change = reverse("account_change_password")
    assert "yanlış yazdın" in here.post(change, {"oldpassword": "yanlış", **NEW}).text
    here.post(change, {"oldpassword": PASSWORD, **NEW})
    assert (is_in(here), is_in(elsewhere), closed) == (True, False, [(isik.pk, None)])


def test_a_reset_link_works_once(client, isik, mailoutbox, closed):
    elsewhere = logged_in(isik)
    client.post(reverse("account_reset_password"), {"email": "ISIK@example.com"})
    (mail,) = mailoutbox
    assert (mail.subject, "Merhaba Işık," in mail.body) == ("KagitOyna: Şifreni sıfırla", True)
    link = re.search(r"http://\S+", mail.body)[0]
    client.post(client.get(link).url, NEW)
    assert (is_in(client), is_in(elsewhere), closed) == (True, False, [(isik.pk, None)])
    assert log_in(Client(), "Işık", NEW["password1"]).status_code == 302
    assert "süresi dolmuş" in Client().get(link).text


def test_a_reset_does_not_tell_who_has_an_account(client, mailoutbox):
    asked = client.post(reverse("account_reset_password"), {"email": "a@example.com"}, follow=True)
    assert "bağlantı yolda" in asked.text
    assert not mailoutbox


def test_a_new_address_needs_the_password_and_retires_the_old(isik, mailoutbox):
    client, url = logged_in(isik), reverse("accounts:email")
    taken = account("Komşu", email="komsu@example.com", email_status="confirmed").email
    Client().post(reverse("account_reset_password"), {"email": isik.email})
    assert "yanlış yazdın" in client.post(url, {"email": "a@example.com", "password": "x"}).text
    assert "başka bir hesapta" in client.post(url, {"email": taken, "password": PASSWORD}).text
    client.post(url, {"email": "yeni@example.com", "password": PASSWORD})
    client.get(re.search(r"http://\S+", mailoutbox.pop().body)[0])
    for email in ("isik@example.com", "yeni@example.com"):
        Client().post(reverse("account_reset_password"), {"email": email})
    assert [mail.to for mail in mailoutbox] == [["isik@example.com"], ["yeni@example.com"]]
