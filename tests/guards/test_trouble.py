"""Every route, while the database is down or its disk is full."""

import sqlite3
from contextlib import contextmanager
from itertools import count

import psycopg
import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import InternalError, OperationalError, connection, transaction
from django.test import Client
from django.urls import reverse

from games.matches.clock import uptime
from games.rooms import seating
from kagitoyna.core import trouble
from tests.guards.doors import FORMS
from tests.guards.test_bad_input import every_door
from tests.guards.test_doors import address, all_rows, knock, undone, world  # noqa: F401
from tests.tables import account

# ruff: noqa: F811

WRITES = ("INSERT", "UPDATE", "DELETE")
DISK_IS_FULL = "diski dolu"
# Each step is whole, and one that was saved before the disk filled stays: the last room is left
# after the new seat is taken, a guess is counted before it is checked, and a login comes last.
# A day, and a game's supply of puzzles, are made for whoever comes first.
IN_SEVERAL_STEPS = {
    *("daily:today", "daily:day", "puzzles:next", "rooms:meanwhile"),
    *("rooms:play_now", "rooms:create", "rooms:rematch"),
    *("account_signup", "account_login", "accounts:delete"),
}


@contextmanager
def failing(statements, cause, after=0):
    """These statements fail, once so many have passed. Yields those that did."""
    failed, seen = [], count()

    def fail(execute, sql, *rest):
        if sql.startswith(statements) and next(seen) >= after:
            failed.append(sql)
            raise OperationalError(str(cause)) from cause
        return execute(sql, *rest)

    with connection.execute_wrapper(fail):
        yield failed


def full_disk(after=0):
    return failing(WRITES, psycopg.errors.DiskFull(), after)


def is_explained(answer, words):
    return answer.status_code == 503 and words in answer.text and "Retry-After" in answer


@pytest.mark.any_database
def test_without_the_database_every_page_that_needs_it_says_so(world):
    explained = set()
    for door, url, client in every_door(world):
        client.raise_request_exception = False
        for path in (url, f"{url}no/such/page/"):
            with undone(client), failing(("SELECT", *WRITES), psycopg.OperationalError()) as failed:
                answer = knock(client, path, door)
            if failed and door.route != "healthz":
                assert is_explained(answer, "veritabanına ulaşamıyor"), path
                explained.add(door.route)
    assert {"pages:home", "rooms:quick", "matches:act", "account_login"} <= explained


@pytest.mark.any_database
def test_wherever_the_disk_fills_every_write_says_so_and_changes_nothing(world):
    before, explained, faults = all_rows(), set(), []
    knocks = [*every_door(world)]
    forms = [door for door in FORMS if door.route in (*IN_SEVERAL_STEPS, "rooms:quick")]
    knocks += [(door, address(world, door), world.clients[min(door.allowed)]) for door in forms]
    for door, url, client in knocks:
        client.raise_request_exception = False
        for writes in count():
            cache.clear()
            with undone(client):
                with full_disk(after=writes) as failed:
                    answer = knock(client, url, door)
                if not failed or door.route == "healthz":
                    break
                # Outside a test there is no transaction around the request to be broken.
                transaction.set_rollback(False)
                explained.add(door.route)
                may_differ = writes and door.route in IN_SEVERAL_STEPS
                if not (
                    is_explained(answer, DISK_IS_FULL) and (may_differ or all_rows() == before)
                ):
                    faults.append((url, writes, answer.status_code, failed[0][:40]))
    assert not faults, "\n".join(map(str, faults))
    assert {"rooms:chat", "tournaments:entry", *(door.route for door in forms)} <= explained


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "path", ["/play/batak/", "/play/yanik/now/", "/rooms/new/", "/rooms/{room}/sit/"]
)
def test_wherever_the_disk_fills_a_newcomer_leaves_nothing_behind(path):
    url = path.format(room=seating.open_room(account("Ev"), game="batak").code)
    form = {"name": "Yolcu", "game": "batak", "hands": 1, "turn_seconds": 30}
    before = all_rows()
    for writes in count():
        client = Client(raise_request_exception=False)
        with full_disk(after=writes) as failed:
            answer = client.post(url, form)
        if not failed:
            break
        assert is_explained(answer, DISK_IS_FULL), failed
        assert all_rows() == before and not Session.objects.exists(), failed
        assert "sessionid" not in answer.cookies
    assert writes >= 3 and answer.status_code == 302


def test_a_session_that_cannot_be_saved_is_no_fault_of_the_visitor(db, client):
    client.session.save()
    with failing('UPDATE "django_session"', psycopg.errors.DiskFull()):
        assert is_explained(client.post("/play/batak/"), DISK_IS_FULL)


def test_the_page_leads_back_to_the_form_and_a_script_gets_the_words_alone(db, client):
    with full_disk():
        for back, link in (("http://testserver/lobby/",) * 2, ("http://elsewhere.example/", "/")):
            assert f'href="{link}"' in client.post("/play/batak/", headers={"Referer": back}).text
        client.cookies["django_language"] = "en"
        answer = client.post("/play/batak/", headers={"HX-Request": "true"})
    assert answer.text == "The site's disk is full, so nothing can be saved just now."


def test_a_wrong_query_is_not_taken_for_trouble():
    with pytest.raises(sqlite3.OperationalError) as wrong:
        sqlite3.connect(":memory:").execute("SELECT * FROM nothing_at_all")
    error = OperationalError()
    error.__cause__ = wrong.value
    assert [trouble.behind(one) for one in (error, InternalError(), KeyError())] == [None] * 3


@pytest.mark.django_db(transaction=True)
def test_health_knows_of_a_database_that_cannot_be_written(client):
    def is_sound():
        uptime.beat(uptime.SWEEP)
        return client.get(reverse("healthz")).json()["database"]

    with failing(('INSERT INTO "django_session',), psycopg.errors.DiskFull()):
        assert not is_sound()
    cache.clear()
    assert is_sound() and not Session.objects.exists()
    with full_disk():
        client.post("/play/batak/")
    assert not is_sound()
