from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from kagitoyna.runtime import backup, startup
from kagitoyna.runtime.encoding import check_encoding


class Command(BaseCommand):
    help = "Fill a new database, SQLite or PostgreSQL, from a file that `backup` wrote on either."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        startup.check_database()
        check_encoding()
        with startup.sole_use_of_data_dir():
            try:
                rows = backup.read(file)
            except OSError as error:
                raise CommandError(f"cannot read {file}: {error.strerror}") from None
            except backup.BackupError as error:
                raise CommandError(f"nothing was restored: {error}") from None
        self.stdout.write(f"Restored {rows} rows from {file}.")
