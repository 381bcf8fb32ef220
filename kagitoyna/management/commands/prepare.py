from typing import Any

from django.core.management import BaseCommand

from games import bots
from kagitoyna.runtime import startup


class Command(BaseCommand):
    help = "After installing or upgrading: migrate, collect the static files, compile the bots."

    def handle(self, *args: str, **options: Any) -> None:
        startup.prepare()
        self.stdout.write("The database and the static files are up to date.")
        bots.warm_up()
        self.stdout.write("The bots are compiled.")
