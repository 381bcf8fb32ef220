from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from kagitoyna.runtime import backup, last_backup, startup


class Command(BaseCommand):
    help = "Write the whole database, as it is at one moment, to a new file. The site may be up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="for example kagitoyna.jsonl.gz")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: str, file: Path, force: bool, **options: Any) -> None:
        startup.check_database()
        startup.check_migrated()
        try:
            if file.exists() and not (force and file.is_file()):
                raise CommandError(f"{file} exists; name a new file, or replace one with --force")
            rows = backup.write(file)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from None
        except Error as error:
            raise CommandError(f"no backup was made: the database failed: {error}") from None
        last_backup.note(file)
        self.stdout.write(f"Wrote {rows} rows to {file}. It holds every secret: keep it private.")
