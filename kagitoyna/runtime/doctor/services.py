"""Checks of the servers and processes that the site needs."""

import secrets
import time
from collections.abc import Iterator
from email.utils import parseaddr
from pathlib import Path

import redis
from django.conf import settings
from django.core.cache import cache
from django.core.mail import get_connection
from django.core.management import CommandError
from django.db import Error, connection

from games.matches.clock import uptime
from kagitoyna import tasks
from kagitoyna.core.celery import SLOW_QUEUE, send
from kagitoyna.maintenance.notice import holds_matches
from kagitoyna.runtime import startup
from kagitoyna.runtime.doctor.findings import Finding, failure, sound, warning
from kagitoyna.runtime.encoding import check_encoding

WORKER_SECONDS = 10
WORKER_UNITS = {"turns": "kagitoyna-worker@1", SLOW_QUEUE: "kagitoyna-slow@1"}
SMTP = "django.core.mail.backends.smtp.EmailBackend"


def database() -> Iterator[Finding]:
    if fault := _database_fault():
        yield fault
        return
    yield sound(f"{connection.display_name} answers, is in UTF-8 and has every migration")
    if holds_matches():
        mend = "When the work is done, run `kagitoyna maintenance off`."
        yield warning("the maintenance notice is up, so no new match starts", mend)


def redis_server() -> Iterator[Finding]:
    if settings.EMBEDDED:
        yield sound("an embedded site needs none")
    else:
        yield _redis_fault() or sound("Redis answers and takes writes")


def workers() -> Iterator[Finding]:
    if _database_fault() or (not settings.EMBEDDED and _redis_fault()):
        yield warning("not checked", "Mend the failure above first.")
    elif not settings.EMBEDDED:
        yield from _production_processes()
    elif uptime.worker_answers():
        yield sound("`serve` runs its workers and their schedule")
    else:
        mend = f"Start `kagitoyna serve` with KAGITOYNA_DATA_DIR={settings.DATA_DIR}."
        yield failure("nothing has run the schedule lately", mend)


def mail() -> Iterator[Finding]:
    if settings.EMAIL_BACKEND != SMTP:
        mend = "Set EMAIL_URL to a mail server, such as smtp+tls://user:password@host:587."
        yield warning("no mail is sent, so nobody can reset a password", mend)
        return
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():
            pass
    except (OSError, ValueError) as error:
        mend = "Start the mail server, or correct the host, port and password in EMAIL_URL."
        yield failure(f"{server} cannot be used: {error}", mend)
        return
    yield sound(f"{server} answers; `kagitoyna sendtestemail ADDRESS` tries a delivery")
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if sender.endswith(("@localhost", ".example")):
        mend = "Set KAGITOYNA_FROM_EMAIL to an address at your own domain."
        yield warning(f"other servers will refuse mail from {sender}", mend)


def _database_fault() -> Finding | None:
    # Connecting would make the file, perhaps as another user than the site's.
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and not path.exists():
        mend = "Run `kagitoyna serve`, or set KAGITOYNA_DATA_DIR to the site's directory."
        return failure(f"there is no {path}", mend)
    try:
        connection.introspection.table_names()
    except Error as error:
        mend = (
            "Check the file's owner and the disk. If it is damaged, `kagitoyna restore` a backup."
            if settings.EMBEDDED
            else "Run `systemctl start postgresql`, or correct DATABASE_URL."
        )
        return failure(f"the database cannot be used: {error}", mend)
    try:
        check_encoding()
    except CommandError as error:
        text, _stop, mend = str(error).partition(". ")
        return failure(text, mend)
    try:
        startup.check_migrated()
    except CommandError:
        return failure("some migrations are not applied", "Run `kagitoyna prepare`.")
    return None


def _redis_fault() -> Finding | None:
    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
            # One that is full, or cannot save to its disk, still answers reads.
            client.set("doctor", 1, ex=1)
    except (redis.RedisError, ValueError, TypeError) as error:
        mend = "Run `systemctl restart redis-server` and read its log, or correct REDIS_URL."
        return failure(f"Redis cannot be used: {error}", mend)
    return None


def _production_processes() -> Iterator[Finding]:
    silent = _silent_queues()
    for queue, unit in WORKER_UNITS.items():
        if queue in silent:
            text = f"no worker of the queue `{queue}` answered in {WORKER_SECONDS} s"
            yield failure(text, f"{_restart(unit)} If it is only busy, start another.")
        else:
            yield sound(f"a worker of the queue `{queue}` answers")
    if uptime.worker_answers():
        yield sound("beat keeps the schedule")
    elif "turns" in silent:
        yield warning("beat cannot be seen without a worker", "Mend the failure above first.")
    else:
        yield failure("beat has sent no sweep lately", _restart("kagitoyna-beat"))
    heard = uptime.web_processes().values()
    if running := sum(time.time() - at < uptime.GAP_SECONDS for at in heard):
        yield sound(f"web processes running: {running}")
    else:
        yield failure("no web process is running", _restart("kagitoyna-web@8001"))


def _silent_queues() -> set[str]:
    keys = {queue: f"doctor:{secrets.token_hex(8)}" for queue in WORKER_UNITS}
    for queue, key in keys.items():
        send(tasks.answer.name, [key], queue=queue, expires=WORKER_SECONDS)
    give_up = time.monotonic() + WORKER_SECONDS
    while keys and time.monotonic() < give_up:
        time.sleep(0.1)
        keys = {queue: key for queue, key in keys.items() if not cache.get(key)}
    return set(keys)


def _restart(unit: str) -> str:
    return f"Run `systemctl restart {unit}`, and read `journalctl -u {unit}`."
