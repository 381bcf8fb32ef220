from contextlib import contextmanager
from copy import deepcopy

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.contrib import admin
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from games import bots
from kagitoyna.routing import application, socket_routes
from tests.guards import world as worlds
from tests.guards.doors import ALL, DOORS, SOCKETS

JUNK = ["", "\x00", "-1", "9" * 30, "ı" * 300, "²"]
FIELDS = "name game page seat index deal move text q by round tab level hands seed phrase next"


@pytest.fixture
def world(db):
    bots.bots_of("batak").warm_up()
    return worlds.build()


def route_names(patterns, namespace=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from route_names(pattern.url_patterns, namespace + inner)
        else:
            yield f"{namespace}{pattern.name}"


def address(world, door):
    return reverse(door.route, args=[str(arg).format(**world.things) for arg in door.args])


@contextmanager
def undone(client):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def all_rows():
    models = [model for model in apps.get_models() if model._meta.app_label != "sessions"]
    return [list(model._base_manager.order_by("pk").values_list()) for model in models]


def knock(client, url, door):
    from_outside = {"REMOTE_ADDR": "192.0.2.1"}
    if door.post is None:
        return client.get(url, {"deal": 0, "by": "series"}, **from_outside)
    is_json = door.route in ("matches:act", "scorepads:change")
    kind = {"content_type": "application/json"} if is_json else {}
    return client.post(url, door.post, **kind, **from_outside)


def is_turned_away(response):
    to_login = response.get("Location", "").startswith(("/accounts/login/", "/accounts/signup/"))
    return to_login or response.status_code in (403, 404, 409)


def test_every_route_and_socket_is_known():
    routes = {name for name in route_names(get_resolver().url_patterns) if "admin:" not in name}
    assert routes == {door.route for door in DOORS}
    assert {route.name for route in socket_routes} == {name for name, *_ in SOCKETS}


@pytest.mark.any_database
def test_each_route_lets_in_only_whom_it_should(world):
    before, faults = all_rows(), []
    for door in DOORS:
        for role, client in world.clients.items():
            with undone(client):
                with CaptureQueriesContext(connection) as queries:
                    response = knock(client, address(world, door), door)
                wrote = any(query["sql"][:6] in ("INSERT", "UPDATE", "DELETE") for query in queries)
                if is_turned_away(response) == (role in door.allowed):
                    faults.append((role, door.route, door.args, response.status_code))
                if role not in door.allowed and wrote and all_rows() != before:
                    faults.append((role, door.route, door.args, "changed something"))
                if any(secret.encode() in response.getvalue() for secret in world.secrets):
                    faults.append((role, door.route, door.args, "showed a secret"))
    assert not faults, "\n".join(map(str, faults))


def test_no_route_fails_on_junk(world):
    for door in {door.route: door for door in reversed(DOORS)}.values():
        url = address(world, door)
        client = world.clients["organiser" if door.allowed == {"organiser"} else "owner"]
        for junk in JUNK:
            data = dict.fromkeys(FIELDS.split(), junk)
            for send in (client.get, client.post):
                with undone(client):
                    assert send(url, data).status_code != 500, (url, junk)


def test_the_admin_is_for_staff_and_shows_no_secret(world):
    urls = [reverse("admin:index"), reverse("admin:disputes_case_open", args=["x"])]
    for model in admin.site._registry:
        prefix = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls += [reverse(f"{prefix}_changelist"), reverse(f"{prefix}_add")]
        for row in model._base_manager.order_by("pk")[:3]:
            urls += [reverse(f"{prefix}_{page}", args=[row.pk]) for page in ("change", "delete")]
    for url in urls:
        for role in ALL - {"moderator"}:
            assert "login" in world.clients[role].get(url)["Location"], (role, url)
        response = world.clients["moderator"].get(url)
        assert response.status_code < 500
        assert not any(secret in response.text for secret in world.secrets), url


@pytest.mark.django_db(transaction=True)
@pytest.mark.any_database
def test_each_socket_lets_in_only_whom_it_should():
    world = worlds.build()

    @async_to_sync
    async def is_let_in(path, client):
        cookie = client.cookies.output(attrs=[], header="", sep=";").encode()
        socket = WebsocketCommunicator(
            application, path, [(b"host", b"localhost"), (b"cookie", cookie)]
        )
        let_in, _ = await socket.connect(30)
        await socket.disconnect(timeout=30)
        return let_in

    for _, template, allowed in SOCKETS:
        path = template.format(**world.things)
        let_in = {role for role, client in world.clients.items() if is_let_in(path, client)}
        assert let_in == allowed, template
