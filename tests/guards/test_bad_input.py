"""Every route, given what PostgreSQL cannot keep or UTF-8 cannot write.

On SQLite a watch on the queries stands in for PostgreSQL's refusal.
"""

import json
from encodings.aliases import aliases
from urllib.parse import quote

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator, WebsocketCommunicator
from django.contrib import admin
from django.db import DataError, connection
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.matches import store
from games.rooms.views import quick
from kagitoyna.core.bad_input import MULTIPART, URLENCODED
from kagitoyna.routing import application
from tests.guards.doors import DOORS
from tests.guards.test_doors import FIELDS, address, all_rows, undone, world  # noqa: F401
from tests.tables import account, next_message, table, until_a_person_is_on_turn
from tests.visitors import logged_in

# ruff: noqa: F811

MORE_FIELDS = "username login email password password1 reason ticket language code description"
COOKIES = ("sessionid", "csrftoken", "messages", "django_language")
HEADERS = "Referer Origin User-Agent X-CSRFToken X-Forwarded-For HX-Request HX-Current-URL"
# How a cookie writes a NUL.
NUL_COOKIE = r'"aaaaaaaaaaaaaaaa\000"'


@pytest.fixture
def unstorable():
    """The queries that PostgreSQL would have refused."""
    found = []

    def watch(execute, sql, params, many, context):
        texts = [param for param in params or () if isinstance(param, str)]
        if any("\0" in text or r"\u0000" in text for text in texts):
            found.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(watch):
        yield found


def every_door(world):
    kinds = {(door.route, door.args[1:], door.post is None): door for door in reversed(DOORS)}
    for door in kinds.values():
        role = "owner" if "owner" in door.allowed else min(door.allowed, default="owner")
        yield door, address(world, door), world.clients[role]


def form_of(kind, name):
    if kind == URLENCODED:
        return b"name=" + name
    return b'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n%s\r\n--b--\r\n' % name


def post_in(client, url, kind, charset, name=b"+2AA-"):
    """In UTF-7 the name is a lone surrogate."""
    return client.generic(
        "POST", url, form_of(kind, name), f"{kind}; boundary=b; charset={charset}"
    )


@async_to_sync
async def served(path, content_type, body=b""):
    """By the site's own handler. With the cookie, the CSRF check goes on to read the form."""
    cookie = b"csrftoken=" + b"a" * 32
    headers = [(b"host", b"localhost"), (b"cookie", cookie), (b"content-type", content_type)]
    return await HttpCommunicator(application, "POST", path, body, headers).get_response(30)


def test_no_nul_reaches_the_database(world, unstorable):
    nuls = dict.fromkeys(f"{FIELDS} {MORE_FIELDS}".split(), "a\0b")
    cookies = "; ".join(f"{name}={NUL_COOKIE}" for name in COOKIES)
    for door, url, client in every_door(world):
        parts = url.split("/")
        paths = [
            "/".join([*parts[:at], f"{parts[at]}%00", *parts[at + 1 :]])
            for at in range(1, len(parts))
        ]
        with undone(client):
            answers = [
                client.get(url, nuls),
                client.post(url, nuls | (door.post or {})),
                client.post(url, dict.fromkeys(door.post or {}, "a\0b")),
                client.post(url, headers=dict.fromkeys(HEADERS.split(), "a\0b")),
                Client().get(url, headers={"Cookie": cookies}),
            ]
            answers += [client.get(path) for path in paths]
        assert max(answer.status_code for answer in answers) < 500 or door.route == "healthz", url
        assert not unstorable, url


def test_no_nul_reaches_the_database_through_the_admin(world, unstorable):
    client = logged_in(User.objects.create_superuser("root"))
    for model, pages in admin.site._registry.items():
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        filters = [name for name in pages.list_filter if isinstance(name, str)]
        for name in ("q", "o", "p", *filters, *(f"{name}__exact" for name in filters)):
            assert client.get(url, {name: "a\0b"}).status_code < 500
            assert not unstorable, (url, name)
        assert client.get(f"{url}a%00b/change/").status_code == 404


def test_a_spoilt_cookie_does_not_keep_its_owner_out(db):
    client = Client(headers={"Cookie": f"sessionid={NUL_COOKIE}"})
    answer = client.post("/play/batak/")
    assert answer.url.startswith("/table/") and answer.cookies["sessionid"].value.isalnum()


def test_a_nul_that_postgresql_refuses_is_named(db, client, monkeypatch):
    def refuse(*args, **kwargs):
        raise DataError("PostgreSQL text fields cannot contain NUL (0x00) bytes")

    monkeypatch.setattr(quick.quick, "start", refuse)
    answer = client.post("/play/batak/")
    assert answer.status_code == 400 and "NUL" in answer.text


@pytest.mark.any_database
def test_a_form_in_utf_7_is_refused_at_every_route(world):
    before = all_rows()
    for _, url, client in every_door(world):
        for kind in (URLENCODED, MULTIPART):
            answer = post_in(client, url, kind, "utf-7")
            assert answer.status_code == 400 and "utf-7" in answer.text, url
    assert all_rows() == before


@pytest.mark.django_db(transaction=True)
def test_no_charset_that_python_knows_breaks_a_page():
    for charset in {*aliases.values(), "idna", "punycode", "unicode_escape", "undefined", "none"}:
        for kind in (URLENCODED, MULTIPART):
            content_type = f"{kind}; boundary=b; charset={charset}".encode()
            body = form_of(kind, b"\\ud800\xff")
            answer = served("/play/batak/?q=%2B2AA-%ff", content_type, body)
            assert answer["status"] in (400, 403), content_type


@pytest.mark.parametrize(
    ("kind", "charset"), [(URLENCODED, "utf8"), (MULTIPART, "UTF-8"), (MULTIPART, "iso-8859-9")]
)
def test_a_name_in_a_sound_charset_arrives(db, client, kind, charset):
    name = quote("Işık").encode() if kind == URLENCODED else "Işık".encode(charset)
    post_in(client, "/play/batak/", kind, charset, name)
    assert User.objects.get().name == "Işık"


def test_a_form_sent_where_json_is_due_is_refused(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user := account("Güney"))
    client.get("/play/batak/")
    form = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    assert client.post(reverse("matches:act", args=[table(user).code]), form).status_code == 409


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "parameter",
    [
        b"charset*=none''%41",
        b"charset*=utf-7''%2B2AA-",
        b"charset*=utf-8''%00",
        b"a*=idna''%ff",
        b"a*0=b; a*=c",
    ],
)
def test_a_content_type_that_cannot_be_read_is_named(parameter):
    answer = served("/", b"text/plain; " + parameter)
    assert answer["status"] == 400 and b"Content-Type" in answer["body"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_no_message_with_a_nul_or_a_lone_surrogate_is_taken(game):
    client = logged_in(user := account("Güney"))
    match = table(user, game=game)
    live = until_a_person_is_on_turn(match)
    sound = next_message(live)
    messages = [
        json.dumps(sound | spoilt)
        for odd in ("\ud800", "\0")
        for name in (*sound, "seat")
        for spoilt in ({name: odd}, {name: [odd]}, {name: {odd: 1}})
    ]

    @async_to_sync
    async def answers():
        cookie = f"sessionid={client.cookies['sessionid'].value}".encode()
        headers = [(b"host", b"localhost"), (b"cookie", cookie)]
        socket = WebsocketCommunicator(application, f"/ws/table/{match.code}/", headers)
        await socket.connect(30)
        found = []
        for message in messages:
            await socket.send_to(message)
            while not (frame := await socket.receive_from(30)).startswith(('{"refused', '{"done')):
                pass
            found.append(json.loads(frame))
        await socket.disconnect(timeout=30)
        return found

    url = reverse("matches:act", args=[match.code])
    assert all("refused" in answer for answer in answers())
    for message in (*messages, b'{"type": "\xed\xa0\x80"}', b"\xff\xfe\x00\xd8"):
        for headers in ({}, {"HX-Request": "true"}):
            assert client.post(url, message, "application/json", headers=headers).status_code == 409
    assert store.load(match.pk).version == live.version
