"""Upkeep goes in short transactions, and gets to its end however often it is cut off."""

import threading
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts import lifecycle, notices
from accounts.models import Balance, Notice, User
from accounts.names import DELETED_NAME
from games.disputes import books, checks
from games.matches import control, store
from games.matches.models import Match, Seat
from games.profiles import renaming, tasks
from games.profiles.models import Renaming
from games.rooms import tidying
from kagitoyna.core import steps
from tests.tables import account, table

LONG_AGO = timezone.now() - timedelta(days=100)


@pytest.fixture
def regular(db, monkeypatch):
    """Somebody with five matches, where two make a step."""
    monkeypatch.setattr(renaming, "MATCHES_A_STEP", 2)
    user = account("Müdavim")
    for _ in range(5):
        control.abandon(table(user).pk)
    return user


def names_of(user):
    seats = list(user.seats.all())
    names = [store.load(seat.match_id).sitters[seat.index].name for seat in seats]
    assert names == [seat.name for seat in seats]
    return names


def test_a_long_history_loses_a_deleted_name_step_by_step(regular):
    lifecycle.erase(regular)
    assert names_of(regular) == ["Müdavim"] * 3 + [DELETED_NAME] * 2
    assert steps.take(renaming.steps(regular.pk), seconds=0)
    assert names_of(regular) == ["Müdavim"] + [DELETED_NAME] * 4
    tasks.rename(regular.pk)
    assert names_of(regular) == [DELETED_NAME] * 5 and not Renaming.objects.exists()


def test_a_later_name_overtakes_one_that_is_on_its_way(regular):
    renaming.begin(regular.pk, "Eski")
    steps.take(renaming.steps(regular.pk), seconds=0)
    lifecycle.erase(regular)
    tasks.rename(regular.pk)
    assert names_of(regular) == [DELETED_NAME] * 5


def test_a_renaming_whose_wake_up_was_lost_is_woken_once(regular, monkeypatch):
    lifecycle.erase(regular)
    woken = []
    monkeypatch.setattr(renaming, "wake", lambda *task: woken.append(task))
    renaming.sweep()
    assert not woken
    Renaming.objects.update(moved_at=LONG_AGO)
    renaming.sweep()
    renaming.sweep()
    assert woken == [(tasks.rename.name, regular.pk)]


def test_an_old_notice_loses_a_deleted_name(regular, monkeypatch):
    monkeypatch.setattr(lifecycle, "RECENT_NOTICES", 0)
    notices.notify(account("Öteki").pk, "%(name)s", name="Müdavim")
    lifecycle.erase(regular)
    assert str(Notice.objects.get()) == DELETED_NAME


def test_the_clean_up_gets_through_a_backlog_in_slices(db, monkeypatch):
    monkeypatch.setattr(steps, "ROWS_A_STEP", 2)
    monkeypatch.setattr(tidying, "BATCH", 2)
    for number in range(5):
        Session.objects.create(pk=f"old{number}", expire_date=LONG_AGO)
        User.objects.create_user(f"guest:{number}", is_guest=True, date_joined=LONG_AGO)
    table(User.objects.get(username="guest:0"))
    slices = 0
    while tidying.remove_old_rows(seconds=0):
        slices += 1
    assert slices == 3 + 4 and not Session.objects.exists()
    assert User.objects.get().username == "guest:0"


def test_a_guest_who_registers_during_the_clean_up_stays(db):
    for number in range(2):
        guest = User.objects.create_user(f"guest:{number}", is_guest=True, date_joined=LONG_AGO)
    removals = tidying.removals()
    next(removals)
    lifecycle.register("Yeni", "parola", guest=guest)
    steps.take(removals)
    assert [user.name for user in User.objects.all()] == ["Yeni"]


def test_the_books_of_every_account_are_checked(db, monkeypatch):
    monkeypatch.setattr(books, "ACCOUNTS_A_QUERY", 2)
    for number in range(5):
        account(f"oyuncu{number}")
    Balance.objects.filter(game="batak").update(points=7)
    assert len(list(books.differences())) == 5


def test_an_audit_of_the_latest_matches_replays_only_them(regular):
    for latest, checked in ((2, 2), (5, 5), (10**30, 5)):
        call_command("audit", latest=latest, stdout=(output := StringIO()))
        assert output.getvalue().startswith(f"Matches checked: {checked}.")
    with pytest.raises(CommandError, match="1 or more"):
        call_command("audit", latest=0)


@pytest.mark.django_db(transaction=True)
def test_a_damaged_match_is_checked_while_a_move_holds_the_lock():
    control.abandon((match := table(account("Güney"))).pk)
    Seat.objects.update(place=1)
    locked, checked = threading.Event(), threading.Event()

    def hold():
        with transaction.atomic():
            Match.objects.update(revision=99)
            locked.set()
            checked.wait()
        connection.close()

    (holder := threading.Thread(target=hold)).start()
    locked.wait()
    try:
        assert any(check.differences for check in checks.check_match(match.pk))
    finally:
        checked.set()
        holder.join()
