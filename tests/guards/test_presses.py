"""Every form is safe to send twice, and its refusal is seen where it was made."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from html.parser import HTMLParser
from threading import Event
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.core import mail
from django.core.cache import cache
from django.test import Client
from django.urls import resolve, reverse

from accounts import lifecycle
from accounts.models import User
from games.disputes import filing
from games.matches import control
from games.matches.models import Match
from games.rooms import quick, seating
from kagitoyna.core import presses
from kagitoyna.core.limits import Limit
from tests.guards.doors import DOORS, FORMS
from tests.guards.test_doors import address, all_rows, undone, world  # noqa: F401
from tests.tables import PASSWORD, account, table
from tests.visitors import is_in, logged_in

# ruff: noqa: F811

SCRIPT = {"HX-Request": "true"}
# The table's messages are no form. Their `version` does the same for them.
POSTS = [door for door in DOORS + FORMS if door.post is not None and door.route != "matches:act"]


class Forms(HTMLParser):
    """Where a page can post to, its forms' fields, and those that could block a form unseen."""

    def __init__(self, page, path):
        super().__init__()
        self.path, self.targets, self.forms, self.blocking = path, set(), [], []
        self.form, self.folded = None, False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "hx-post" in given:
            self.targets.add(given["hx-post"])
        elif tag == "button" and self.form is not None:
            self.targets.add(given.get("formaction", self.action))
        if tag == "form" and given.get("method") == "post":
            self.form, self.is_checked = {}, "novalidate" not in given
            self.forms.append(self.form)
            self.action = given.get("action") or self.path
        elif tag == "details":
            self.folded = self.form is not None and "open" not in given
        elif self.form is not None and "name" in given:
            self.form[given["name"]] = given.get("value", "")
            if self.folded and self.is_checked and given.keys() & {"required", "min", "max"}:
                self.blocking.append(given["name"])

    def handle_endtag(self, tag):
        self.folded = self.folded and tag != "details"
        self.form = None if tag == "form" else self.form


def guards_of(client):
    """The hidden fields that each form of a page just opened would carry."""
    client.handler.enforce_csrf_checks = True
    form = Forms(client.get("/privacy/").text, "").forms[0]
    return {name: form[name] for name in (presses.TOKEN, presses.FIELD)}


def whole_pages(world):
    for door in DOORS:
        for role in door.allowed & {"owner", "organiser", "stranger"} if door.post is None else ():
            client, url = world.clients[role], address(world, door)
            if "<html" in (page := client.get(url)).getvalue().decode(errors="replace"):
                yield client, url, page.text
    root = logged_in(User.objects.create_superuser("root"))
    for model in admin.site._registry:
        prefix = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        for row in model._base_manager.all()[:1]:
            url = reverse(f"{prefix}_change", args=[row.pk])
            yield root, url, root.get(url, follow=True).text


@pytest.mark.any_database
def test_every_form_is_guarded_and_every_page_with_one_shows_its_refusal(world):
    pressed, seen = {door.route for door in DOORS + FORMS if door.post is not None}, set()
    # These answer with a verdict, not a redirect. Only a puzzle's first answer is ever stored.
    pressed |= {"puzzles:puzzle", "replays:retry"}
    for client, url, page in whole_pages(world):
        found = Forms(page, url)
        assert all(form.get(presses.FIELD) for form in found.forms), url
        assert not found.blocking, url
        routes = {resolve(urlsplit(target).path).view_name for target in found.targets}
        assert {route for route in routes if "admin:" not in route} <= pressed, url
        if found.forms and resolve(url).view_name not in seen:
            seen.add(resolve(url).view_name)
            refused = client.post("/table/none/rematch/", found.forms[0], headers={"Referer": url})
            assert client.get(refused.url, follow=True).text.count("Bu artık yok.") == 1, url
            assert "Bu artık yok." not in client.get("/lobby/").text, url
    assert {
        "matches:table",
        "rooms:quick",
        "tournaments:desk",
        "admin:accounts_user_change",
    } <= seen


def fields_of(world, door):
    """A value such as "{cup}" stands for that thing of the world."""
    things = {f"{{{name}}}": thing for name, thing in world.things.items()}
    return {name: things.get(str(value), value) for name, value in door.post.items()}


def traces(client):
    return all_rows(), len(mail.outbox), getattr(client.cookies.get("sessionid"), "value", "")


@pytest.mark.parametrize("first_answer_arrives", [True, False])
@pytest.mark.any_database
def test_every_form_sent_twice_does_what_it_does_once(world, first_answer_arrives):
    User.objects.filter(username="owner").update(email="owner@example.org")
    before, faults = all_rows(), []
    for door in POSTS:
        for role in {min(door.allowed, default="owner")} | door.allowed & {"stranger"}:
            client, url = world.clients[role], address(world, door)
            form = fields_of(world, door) | guards_of(client)
            headers = SCRIPT if door.route.startswith(("rooms:chat", "replays:")) else {}
            cache.clear()
            with undone(client):
                cookies = deepcopy(client.cookies)
                first = client.post(url, form, headers=headers)
                once = traces(client)
                if door in FORMS and first.status_code != 302:
                    faults.append((role, url, "needs other fields"))
                if not first_answer_arrives:
                    client.cookies = cookies
                second = client.post(url, form, headers=headers)
                if once != traces(client):
                    faults.append((role, url, "was done twice"))
                if len({(one.status_code, one.get("Location")) for one in (first, second)}) > 1:
                    faults.append((role, url, first, second))
    assert not faults, "\n".join(map(str, faults))
    assert all_rows() == before


@pytest.mark.any_database
def test_no_refusal_is_blank_or_a_page_for_a_script(world):
    faults = []
    for door in {door.route: door for door in DOORS}.values():
        url, client = address(world, door), Client()
        for send in (client.get, client.put):
            if (answer := send(url)).status_code == 405 and "bu şekilde" not in words_in(answer):
                faults.append((url, send))
        for sender in (client, world.clients["spectator"], Client(enforce_csrf_checks=True)):
            with undone(sender):
                answer = sender.post(url, door.post, headers=SCRIPT)
            if answer.get("Location", "").startswith(f"/accounts/login/?next={url}") or (
                answer.status_code >= 400 and not 0 < len(words_in(answer)) < 200
            ):
                faults.append((url, answer))
    assert not faults, "\n".join(map(str, faults))


def words_in(answer):
    return answer.json()["refused"] if "json" in answer["Content-Type"] else answer.text


def test_a_newcomer_who_changes_their_mind_between_two_taps_is_one_guest(db, client):
    form = guards_of(client)
    client.post("/play/batak/now/", form)
    del client.cookies["sessionid"]
    client.post("/play/yanik/now/", form)
    assert client.get("/accounts/").context["player"] == User.objects.get()


def test_only_the_last_press_is_a_repeat_and_only_from_its_own_page(db, client):
    form = guards_of(client)
    for game in ("batak", "yanik", "batak", "batak"):
        client.post(f"/play/{game}/", form)
    assert Match.objects.count() == 3
    client.post("/play/batak/", guards_of(client))
    for _ in range(2):
        client.post("/play/batak/", {presses.TOKEN: form[presses.TOKEN]})
    assert Match.objects.count() == 6


def test_a_login_is_handed_to_nobody_else(db, client):
    account("Ayşe")
    guards = guards_of(client)
    earlier, other = Client(), Client()
    earlier.cookies = deepcopy(client.cookies)
    login = guards | {"login": "Ayşe", "password": PASSWORD}
    client.post("/accounts/login/", login)
    guards_of(other)
    other.post("/accounts/login/", login)
    earlier.post("/language/", guards)
    assert [is_in(one) for one in (client, earlier, other)] == [True, False, False]


def test_a_refused_press_can_be_tried_again(db):
    client, other = logged_in(account("Ayşe")), account("Ali", is_active=False)
    form, url = guards_of(client), f"/accounts/block/{other.pk}/"
    assert client.post(url, form, headers={"Referer": "/lobby/"}).url == "/lobby/"
    User.objects.update(is_active=True)
    assert client.post(url, form, headers={"Referer": "/lobby/"}).url == "/accounts/"


@pytest.mark.django_db(transaction=True)
def test_a_repeat_of_a_slow_press_is_told_to_ask_again(client, monkeypatch):
    form, begun, go_on, start = guards_of(client), Event(), Event(), quick.start

    def start_slowly(*args, **terms):
        begun.set()
        go_on.wait(30)
        return start(*args, **terms)

    monkeypatch.setattr(quick, "start", start_slowly)
    monkeypatch.setattr(presses, "WAIT_SECONDS", 0.1)
    with ThreadPoolExecutor() as thread:
        first = thread.submit(client.post, "/play/batak/", form)
        assert begun.wait(30)
        waiting = client.post("/play/batak/", form)
        go_on.set()
    assert (waiting.status_code, waiting["X-Busy"]) == (503, "1")
    (again,) = Forms(waiting.text, "").forms
    assert client.post("/play/batak/", again).url == first.result().url


def test_logging_in_for_a_button_leads_back_to_its_page(db, client):
    answer = client.post("/tournaments/kupa/enter/", headers={"Referer": "/tournaments/kupa/"})
    assert answer.url == "/accounts/login/?next=/tournaments/kupa/"


def test_a_refused_report_keeps_its_text(db, client, monkeypatch):
    monkeypatch.setattr(filing, "REPORTS", Limit("reports", 0, 60))
    match = table(user := account("Ayşe"))
    form = {"kind": "scoring", "text": "Uzun bir şikâyet"}
    for sender, url in (
        (client, f"/reports/name/{user.pk}/"),
        (logged_in(user), f"/disputes/{match.code}/file/"),
    ):
        answer = sender.post(url, form, headers={"Referer": url})
        assert (
            answer.status_code == 429 and form["text"] in answer.text and "çok fazla" in answer.text
        )


def test_a_bad_name_blocks_only_sitting(db, client):
    room = seating.open_room(account("Ev"), game="batak")
    url, bad = room.get_absolute_url(), {"name": "a" * 99}
    client.post(f"{url}sit/", {"name": "Yolcu"})
    assert client.post(f"{url}sit/", bad).status_code == 409
    assert client.post(f"{url}leave/", bad).url == "/lobby/"
    assert room.seats.count() == 1


def test_a_deleted_account_is_not_offered_for_blocking(db):
    stays, goes, other = account("Kalan"), account("Giden"), account("Öteki")
    match = table(stays, goes, other, kind="room")
    control.abandon(match.pk)
    lifecycle.erase(goes)
    chat = logged_in(stays).get(f"/table/{match.code}/chat/").text
    assert re.findall(r"/accounts/block/(\d+)/", chat) == [str(other.pk)]
