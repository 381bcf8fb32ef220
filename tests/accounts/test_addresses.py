import re
import time

import pytest
from django.test import Client
from django.urls import reverse

from accounts import addresses
from accounts.models import User
from tests.tables import PASSWORD, account
from tests.visitors import is_in, log_in, logged_in, sign_up

pytestmark = pytest.mark.django_db
ADDRESS = "isik@example.com"


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def ask_for_reset(email=ADDRESS):
    return Client().post(reverse("account_reset_password"), {"email": email}, follow=True)


def status(name):
    return User.objects.get(username=name).email_status


def test_someone_elses_address_gives_its_owner_neither_a_refusal_nor_the_account(mailoutbox):
    mistaken, owner = Client(), Client()
    sign_up(mistaken, "Dalgın", email=ADDRESS)
    ask_for_reset()
    (mail,) = mailoutbox
    assert owner.get(link_in(mail)).url.startswith(reverse("account_login"))

    sign_up(owner, "Işık", email=ADDRESS.upper())
    assert "başka bir hesap" in owner.get(link_in(mail), follow=True).text
    assert status("Dalgın") == status("Işık") == "unconfirmed"
    for _ in range(2):
        assert "doğrulandı" in owner.get(link_in(mailoutbox[1]), follow=True).text

    assert User.objects.get(username="Dalgın").email == ""
    assert "doğruladı" in mistaken.get(reverse("accounts:notices")).text
    assert "başka bir hesapta" in sign_up(Client(), "Üçüncü", email=ADDRESS).text
    ask_for_reset()
    assert "Merhaba Işık," in mailoutbox[2].body


def test_an_older_address_resets_until_another_account_confirms_it(client, mailoutbox):
    older = account("Eski", email=ADDRESS)
    assert "Doğrulama bağlantısı" in logged_in(older).get(reverse("accounts:settings")).text
    ask_for_reset()
    sign_up(client, "Işık", email=ADDRESS)
    assert log_in(Client(), ADDRESS).wsgi_request.user == older
    client.get(link_in(mailoutbox[1]))
    assert "süresi dolmuş" in Client().get(link_in(mailoutbox[0])).text
    assert log_in(Client(), ADDRESS).wsgi_request.user.name == "Işık"


def test_saving_the_same_address_keeps_what_it_could_do(mailoutbox):
    client = logged_in(account("Eski", email=ADDRESS))
    client.post(reverse("accounts:email"), {"email": ADDRESS, "password": PASSWORD})
    assert status("Eski") == "presumed"
    client.get(link_in(mailoutbox[0]))
    client.post(reverse("accounts:email"), {"email": ADDRESS, "password": PASSWORD})
    assert (status("Eski"), len(mailoutbox)) == ("confirmed", 1)


def test_a_link_confirms_only_its_own_address_and_only_for_a_time(client, mailoutbox, monkeypatch):
    sign_up(client, "Işık", email=ADDRESS)
    client.post(reverse("accounts:email"), {"email": "yeni@example.com", "password": PASSWORD})
    client.get(link_in(mailoutbox[0]))
    later = time.time() + addresses.LINK_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "süresi dolmuş" in client.get(link_in(mailoutbox[1]), follow=True).text
    assert status("Işık") == "unconfirmed"


def test_an_inbox_cannot_be_flooded(client, mailoutbox, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    sign_up(client, "Işık", email=ADDRESS)
    for _ in range(6):
        page = client.post(reverse("accounts:send_confirmation"), follow=True).text
    assert (len(mailoutbox), "gönderilmedi" in page) == (5, True)


@pytest.mark.parametrize(
    ("failing", "answer"), [("open", "gönderilemedi"), ("send_messages", "bağlantı yolda")]
)
def test_failing_mail_tells_nobody_who_has_an_account(client, monkeypatch, failing, answer):
    def fail(*arguments):
        raise ConnectionRefusedError

    account("Işık", email=ADDRESS)
    monkeypatch.setattr(f"django.core.mail.backends.locmem.EmailBackend.{failing}", fail)
    known, unknown = ask_for_reset(), ask_for_reset("kimse@example.com")
    assert known.status_code == unknown.status_code
    assert answer in known.text
    assert answer in unknown.text
    sign_up(client, "Yeni", email="yeni@example.com")
    assert is_in(client)
