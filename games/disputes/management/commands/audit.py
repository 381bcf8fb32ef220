import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.db.models import F
from django.utils import translation
from tqdm import tqdm

from games.disputes import books, checks
from games.matches.models import Match


class Command(BaseCommand):
    help = "Replay every ended match against its result and the ledger. Exits 1 on a difference."

    def handle(self, *args: str, **options: Any) -> None:
        ended = Match.objects.exclude(ended_at=None)
        found = 0
        try:
            matches = list(ended.order_by("pk").values_list("pk", "code"))
            with translation.override("en"):
                for difference in _differences(matches):
                    self.stdout.write(difference)
                    found += 1
            pending = ended.filter(paid_revision__lt=F("result_revision")).count()
        except DatabaseError as error:
            raise CommandError(f"cannot read the database (is it migrated?): {error}") from None
        self.stdout.write(
            f"Matches checked: {len(matches)}. Payouts pending: {pending}. Differences: {found}."
        )
        if found:
            sys.exit(1)


def _differences(matches: list[tuple[int, str]]) -> Iterator[str]:
    for match_id, code in tqdm(matches, unit="match", disable=None, leave=False):
        for check in checks.check_match(match_id):
            yield from (f"match {code}: {difference}" for difference in check.differences)
    yield from books.differences()
