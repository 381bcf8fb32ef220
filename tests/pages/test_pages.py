import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client, RequestFactory
from django.urls import reverse
from django.views.defaults import server_error

from tests.tables import account
from tests.visitors import logged_in


@pytest.mark.parametrize(("game", "name"), [("batak", "İhaleli Batak"), ("yanik", "Yanık")])
def test_one_link_on_the_home_page_names_each_game_and_opens_its_table(client, db, game, name):
    links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', client.get("/").text, re.S)
    assert [url for url, text in links if name in text] == [reverse("rooms:quick", args=[game])]


def test_the_site_is_turkish_until_english_is_chosen(client, db):
    assert "Çay hazır" in client.get("/", headers={"Accept-Language": "en"}).text
    chosen = client.post(
        reverse("set_language"), {"language": "en", "next": "/rules/batak/"}, follow=True
    )
    assert '<html lang="en">' in chosen.text
    assert "House rules" in chosen.text


def test_the_header_logs_in_and_comes_back_to_the_same_page(client):
    assert 'href="/accounts/login/?next=/rules/yanik/"' in client.get("/rules/yanik/").text


@pytest.mark.django_db
def test_only_staff_are_shown_the_admin():
    assert "/admin/" in logged_in(account("Hakem", is_staff=True)).get("/").text
    assert "/admin/" not in logged_in(account("Deniz")).get("/").text


def test_the_manifests_icons_have_the_sizes_that_it_states(client):
    app = client.get(reverse("pages:manifest")).json()
    bitmaps = [icon for icon in app["icons"] if icon["src"].endswith(".png")]
    assert {icon["sizes"] for icon in bitmaps} == {"192x192", "512x512"}
    for icon in bitmaps:
        header = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()[16:24]
        assert "{}x{}".format(*struct.unpack(">II", header)) == icon["sizes"]


def test_crawlers_are_kept_off_the_tables(client):
    assert "Disallow: /\n" in client.get("/robots.txt").text
    assert client.get("/favicon.ico").url.endswith(".png")


def test_the_page_for_a_fault_needs_no_database():
    answer = server_error(RequestFactory().get("/"))
    assert (answer.status_code, "Çayı döktük" in answer.text) == (500, True)


@pytest.mark.django_db
def test_error_pages_are_the_sites_own(client):
    answers = {
        "destede yok": (404, client.get("/rules/okey/")),
        "anlaşılamadı": (400, client.get("/", headers={"Host": "elsewhere.example"})),
        "eskimiş": (403, Client(enforce_csrf_checks=True).post(reverse("account_login"))),
        "sana kapalı": (403, logged_in(account("Deniz")).get("/admin/", follow=True)),
    }
    for words, (status, answer) in answers.items():
        assert (answer.status_code, words in answer.text) == (status, True)
