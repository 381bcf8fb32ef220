from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import Error

from games.matches.models import Match
from kagitoyna.maintenance import notice
from kagitoyna.maintenance.models import Maintenance
from kagitoyna.runtime import startup


class Command(BaseCommand):
    help = "Put up or take down the notice that holds new matches, or say whether it is up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", nargs="?", choices=("on", "off", "status"), default="status")
        parser.add_argument("text", nargs="?", default="", help="with `on`: words for the players")
        parser.add_argument("--english", default="", help="the same words for English pages")

    def handle(self, *args: str, action: str, text: str, english: str, **options: Any) -> None:
        if action != "on" and (text or english):
            raise CommandError("only `maintenance on` takes words")
        startup.check_database()
        startup.check_migrated()
        try:
            if action == "on":
                notice.begin(_checked("text", text), _checked("english", english))
            elif action == "off":
                notice.end()
        except Error as error:
            raise CommandError(f"the notice was not changed: {error}") from None
        if standing := Maintenance.objects.first():
            self.stdout.write(f"Maintenance is on, and new matches wait. {standing.text}".strip())
        else:
            self.stdout.write("Maintenance is off.")
        playing = Match.objects.filter(ended_at=None, status=Match.Status.RUNNING)
        self.stdout.write(f"Matches in play: {playing.count()}")


def _checked(name: str, words: str) -> str:
    words = " ".join(words.split())
    try:
        words.encode()
    except UnicodeEncodeError:
        raise CommandError(f"{name}: the words are not UTF-8") from None
    try:
        Maintenance(**{name: words}).clean_fields()
    except ValidationError as error:
        raise CommandError(f"{name}: {error.messages[0]}") from None
    return words
