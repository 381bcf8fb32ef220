from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from django.test import override_settings

from accounts.models import User
from games.matches.models import Match
from kagitoyna import demo
from kagitoyna.demo import people


class Command(BaseCommand):
    help = "Fill an empty site with sample accounts, matches, a tournament, a club and a case."

    def handle(self, *args: str, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic(), override_settings(PACE=0):
            if User.objects.exists() or Match.objects.exists():
                raise CommandError(
                    "this site is not empty: it has accounts or matches, so nothing was added. "
                    "Set KAGITOYNA_DATA_DIR to a new directory for a sample site."
                )
            passwords = demo.fill()
        self.stdout.write(
            "The site now has sample data, and a case waits at /admin/. "
            "The passwords are shown only this once.\n"
            f"Admin username: {people.ADMIN}\n"
            f"Admin password: {passwords.admin}\n"
            f"Moderator: {people.MODERATOR}, with {passwords.moderator}\n"
            f"Players: {', '.join(people.PLAYERS)}, all with {passwords.players}"
        )
