"""On an embedded site. tests/stack/test_install.py has the doctor in production."""

import io
import os
import re
import shutil
import socket
import threading
import time

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from games.matches.clock import uptime
from kagitoyna.runtime import doctor
from kagitoyna.runtime.doctor import services

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def running_site(settings, tmp_path, transactional_db):
    settings.DATA_DIR, settings.EMBEDDED = tmp_path, True
    uptime.beat(uptime.SWEEP)


def report():
    """The level of each check, and all the words. Only a failure is an error."""
    out, failed = io.StringIO(), False
    try:
        call_command("doctor", stdout=out)
    except CommandError:
        failed = True
    text = out.getvalue()
    assert failed == ("FAIL" in text)
    assert not re.search(r"^(warn|FAIL).*\n(?! )", text, re.M), "each says how to mend it"
    return {name: level for level, name in re.findall(r"^(ok|warn|FAIL) +(\w+)", text, re.M)}, text


def test_a_new_site_has_only_warnings_and_they_can_be_mended(settings, tmp_path):
    levels, text = report()
    assert [levels[name] for name in ("database", "redis", "workers")] == ["ok"] * 3
    assert [levels[name] for name in ("mail", "backup", "operator")] == ["warn"] * 3
    assert "KAGITOYNA_OPERATOR_NAME and KAGITOYNA_OPERATOR_CONTACT" in text
    settings.OPERATOR_NAME, settings.OPERATOR_CONTACT = "Işık Kulübü", "0212 000 00 00"
    call_command("backup", file := tmp_path / "yedek ı.gz")
    file.unlink()
    levels, text = report()
    assert levels["backup"] == levels["operator"] == "ok" and str(file) in text


def test_an_old_backup_fails_where_a_timer_should_have_made_one(settings, tmp_path):
    (file := tmp_path / "backup-3.jsonl.gz").touch()
    os.utime(file, (0, time.time() - 72 * 3600))
    assert report()[0]["backup"] == "warn"
    settings.EMBEDDED = False
    (finding,) = doctor.CHECKS["backup"]()
    assert finding.level == "FAIL" and "72 h" in finding.text


def test_a_stopped_site_and_a_forgotten_notice(monkeypatch):
    monkeypatch.setattr(uptime, "SILENT_WORKER_SECONDS", 0)
    call_command("maintenance", "on")
    levels, text = report()
    assert (levels["workers"], levels["database"]) == ("FAIL", "warn")
    assert "kagitoyna serve" in text and "maintenance off" in text


def test_a_missing_migration():
    last = MigrationRecorder.Migration.objects.filter(app="maintenance").latest("pk")
    last.delete()
    try:
        levels, text = report()
    finally:
        last.save()
    assert levels["database"] == "FAIL" and "kagitoyna prepare" in text


@pytest.mark.parametrize(("free", "level"), [(10**8, "FAIL"), (10**9, "warn"), (10**10, "ok")])
def test_the_room_on_the_disk(monkeypatch, free, level):
    usage = shutil.disk_usage("/")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert report()[0]["disk"] == level


@pytest.mark.parametrize("listens", [False, True])
def test_a_mail_server_that_is_down_or_silent(settings, listens):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.getsockname()
        settings.EMAIL_BACKEND, settings.EMAIL_TIMEOUT = services.SMTP, 0.1
        levels, text = report()
    assert levels["mail"] == "FAIL" and "EMAIL_URL" in text


def test_a_check_that_hangs_or_breaks_is_a_failure(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(doctor, "CHECKS", {"hangs": released.wait, "breaks": lambda: 1 / 0})
    monkeypatch.setattr(doctor, "MOST_SECONDS", 0.2)
    levels, _ = report()
    released.set()
    assert levels == {"hangs": "FAIL", "breaks": "FAIL"}
