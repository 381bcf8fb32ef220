import fcntl
import hashlib
import os
import socket
import sys
from argparse import ArgumentParser
from typing import IO, Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, CommandError, call_command

from kagitoyna import embedded
from kagitoyna.sockets import MOST_MESSAGE_BYTES


class Command(BaseCommand):
    help = "Run the whole site in one process: pages, sockets, Celery's workers and its schedule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        from daphne.server import Server

        _check_free(host, port)
        with _sole_use_of_data_dir():
            call_command("migrate", interactive=False, verbosity=0)
            _collect_static_files()
            from kagitoyna.asgi import application

            embedded.start_celery()
            embedded.warm_bots()
            Server(
                application,
                endpoints=[f"tcp:port={port}:interface={host}"],
                websocket_max_message_size=8 * MOST_MESSAGE_BYTES,
                websocket_max_frame_size=8 * MOST_MESSAGE_BYTES,
                ready_callable=lambda: self._announce(host, port),
            ).run()
            # Every change is committed or not made, so no thread is worth waiting for.
            sys.stdout.flush()
            os._exit(0)

    def _announce(self, host: str, port: int) -> None:
        self.stdout.write(f"KagitOyna is at http://{host}:{port}/ (data in {settings.DATA_DIR})")
        self.stdout.flush()


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"cannot listen on {host}:{port}: {error}") from None


def _sole_use_of_data_dir() -> IO[str]:
    """Two embedded sites on one database would not hear each other's moves."""
    lock = (settings.DATA_DIR / "serve.lock").open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError(f"another `serve` is using {settings.DATA_DIR}") from None
    return lock


def _collect_static_files() -> None:
    if settings.DEBUG:
        return
    sources = sorted(
        (name, storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    fingerprint = hashlib.sha256(repr(sources).encode()).hexdigest()
    stamp = settings.STATIC_ROOT / ".fingerprint"
    if not stamp.exists() or stamp.read_text() != fingerprint:
        settings.STATIC_ROOT.mkdir(exist_ok=True)
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(fingerprint)
