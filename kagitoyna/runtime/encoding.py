"""Any encoding but UTF-8 seems to work until the first Turkish name reaches a JSON column."""

from django.core.management import CommandError
from django.db import connection


def check_encoding() -> None:
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"DATABASE_URL: the database's encoding is {encoding}, and Turkish needs UTF8. "
            "Make another with `createdb --owner USER --encoding UTF8 --locale C.UTF-8 "
            "--template template0 NEW`, copy any data with `pg_dump --encoding UTF8 OLD | "
            "psql NEW`, and put its name in DATABASE_URL."
        )
