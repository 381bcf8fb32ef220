import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from kagitoyna.runtime import embedded, startup
from kagitoyna.runtime.lan import EVERY_ADDRESS, Lan

OWN_ADDRESS = "127.0.0.1"


class Command(BaseCommand):
    help = "Run the whole site in one process: pages, sockets, Celery's workers and its schedule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)
        parser.add_argument(
            "--lan",
            action="store_true",
            help="serve the phones on this machine's network too, and print a QR code for them",
        )

    def handle(self, *args: str, host: str, port: int, lan: bool = False, **options: Any) -> None:
        listen_on = EVERY_ADDRESS if lan and host == OWN_ADDRESS else host
        network = Lan(listen_on, port, sys.stdout) if lan else None
        startup.check_free(listen_on, port)
        # Ctrl-C before daphne has taken it over.
        with suppress(KeyboardInterrupt), startup.sole_use_of_data_dir():
            startup.prepare()
            from kagitoyna.asgi import application

            embedded.start_celery()
            startup.run_daphne(
                application, listen_on, port, lambda: self._announce(host, port, network)
            )

    def _announce(self, host: str, port: int, network: Lan | None) -> None:
        self.stdout.write(f"KagitOyna is at http://{host}:{port}/ (data in {settings.DATA_DIR})")
        self.stdout.flush()
        if network:
            network.follow()
