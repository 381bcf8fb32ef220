from typing import Any

from django.core.management import BaseCommand

from kagitoyna.runtime import startup


class Command(BaseCommand):
    help = "Migrate the database and collect the static files, after installing or upgrading."

    def handle(self, *args: str, **options: Any) -> None:
        startup.prepare()
        self.stdout.write("The database and the static files are up to date.")
