"""What the long-running commands check and do as they start."""

import asyncio
import fcntl
import gc
import hashlib
import logging
import os
import signal
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from typing import IO, NoReturn

import redis
import uvloop
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.sockets import MOST_MESSAGE_BYTES
from kagitoyna.core import lanes
from kagitoyna.core.database import prepare_statements
from kagitoyna.runtime.encoding import check_encoding

logger = logging.getLogger("kagitoyna.ready")


def check_database() -> None:
    try:
        connection.introspection.table_names()
    except Error as error:
        setting = "KAGITOYNA_DATA_DIR" if settings.EMBEDDED else "DATABASE_URL"
        raise CommandError(f"{setting}: the database cannot be used: {error}".strip()) from None


def check_services() -> None:
    check_database()
    check_encoding()
    if not settings.EMBEDDED:
        try:
            with redis.from_url(settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"]) as one:
                one.ping()
        except (redis.RedisError, ValueError, TypeError) as error:
            raise CommandError(f"REDIS_URL: Redis cannot be used: {error}") from None


def check_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("the database is not up to date: run `kagitoyna prepare` first")


def begin_production_process() -> None:
    if settings.EMBEDDED:
        raise CommandError("this needs DATABASE_URL and REDIS_URL; without them, use `serve`")
    check_services()
    check_migrated()
    prepare_statements()
    # Every change is committed or not made, so there is nothing to finish before ending.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def announce(role: str) -> None:
    logger.info("The %s process is ready", role, extra={"role": role})


def sole_use_of_data_dir() -> IO[str]:
    """Two embedded sites on one database would not hear each other's moves."""
    try:
        lock = (settings.DATA_DIR / "serve.lock").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise CommandError(f"another `serve` is using {settings.DATA_DIR}") from None
    except OSError as error:
        raise CommandError(f"KAGITOYNA_DATA_DIR: {settings.DATA_DIR}: {error.strerror}") from None
    return lock


def prepare() -> None:
    check_services()
    call_command("migrate", interactive=False, verbosity=0)
    if not settings.DEBUG and not static_files_are_current():
        settings.STATIC_ROOT.mkdir(exist_ok=True)
        # In production, pages of the version before still ask for its files.
        call_command("collectstatic", interactive=False, clear=settings.EMBEDDED, verbosity=0)
        (settings.STATIC_ROOT / ".fingerprint").write_text(_static_fingerprint())


def static_files_are_current() -> bool:
    stamp = settings.STATIC_ROOT / ".fingerprint"
    return stamp.exists() and stamp.read_text() == _static_fingerprint()


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
    parser.add_argument("--port", type=int, default=8000)


def check_free(host: str, port: int) -> None:
    try:
        if port == 0:
            raise OverflowError("the port must be from 1 to 65535")
        socket.create_server((host, port)).close()
    except (OSError, OverflowError, TypeError) as error:
        raise CommandError(f"cannot listen on {host}:{port}: {error}") from None


def run_daphne(application: object, host: str, port: int, on_ready: Callable[[], None]) -> NoReturn:
    # daphne makes its loop as it is imported.
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    from daphne.server import Server

    from kagitoyna.runtime.bounded_socket import BoundedSocket

    def begin() -> None:
        server.ws_factory.protocol = BoundedSocket
        on_ready()

    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={host}:backlog=4096"],
        # A message a little too long is refused in words; a far longer one is never read.
        websocket_max_message_size=8 * MOST_MESSAGE_BYTES,
        websocket_max_frame_size=8 * MOST_MESSAGE_BYTES,
        # A socket may wait in its lane, and is turned away from there.
        websocket_handshake_timeout=2 * lanes.SEATS.patience,
        websocket_connect_timeout=2 * lanes.SEATS.patience,
        ready_callable=begin,
    )
    # A full collection stops every table, so spare it the code and have it come seldom.
    gc.freeze()
    gc.set_threshold(10_000, 10, 20)
    server.run()
    # Every change is committed or not made, so no thread is worth waiting for.
    sys.stdout.flush()
    os._exit(int(server.abort_start))


def _static_fingerprint() -> str:
    sources = sorted(
        (name, storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    return hashlib.sha256(repr(sources).encode()).hexdigest()
