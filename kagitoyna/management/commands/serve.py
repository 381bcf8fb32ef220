from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from kagitoyna.runtime import embedded, startup


class Command(BaseCommand):
    help = "Run the whole site in one process: pages, sockets, Celery's workers and its schedule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        startup.check_free(host, port)
        # Ctrl-C before daphne has taken it over.
        with suppress(KeyboardInterrupt), startup.sole_use_of_data_dir():
            startup.prepare()
            from kagitoyna.asgi import application

            embedded.start_celery()
            startup.run_daphne(application, host, port, lambda: self._announce(host, port))

    def _announce(self, host: str, port: int) -> None:
        self.stdout.write(f"KagitOyna is at http://{host}:{port}/ (data in {settings.DATA_DIR})")
        self.stdout.flush()
