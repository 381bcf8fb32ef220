from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from kagitoyna.runtime import startup


class Command(BaseCommand):
    help = "Run one daphne of a production site: pages and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        startup.add_address_arguments(parser)

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        startup.begin_production_process()
        startup.check_free(host, port)
        if not settings.DEBUG and not (settings.STATIC_ROOT / "staticfiles.json").exists():
            raise CommandError("the static files are not collected: run `kagitoyna prepare` first")
        from kagitoyna.asgi import application

        startup.run_daphne(application, host, port, lambda: startup.announce("web"))
