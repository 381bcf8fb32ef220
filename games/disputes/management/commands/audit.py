import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.db.models import F, QuerySet
from django.utils import translation
from tqdm import tqdm

from games.disputes import books, checks
from games.matches.models import Match
from games.ratings import audit as ratings
from kagitoyna.core.steps import batches
from tournaments.reporting import audit as real_cards


class Command(BaseCommand):
    help = "Replay each ended match against its result, points and ratings. Exits 1 if they differ."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--latest", type=int, metavar="N", help="replay only the N matches that began last"
        )

    def handle(self, *args: str, latest: int | None = None, **options: Any) -> None:
        if latest is not None and latest < 1:
            raise CommandError("--latest must be 1 or more")
        ended = Match.objects.exclude(ended_at=None)
        found = self.checked = 0
        try:
            newest_first = ended.order_by("-pk").values_list("pk", flat=True)
            matches = ended.filter(pk__lte=newest_first.first() or 0)
            if latest and latest < matches.count():
                matches = matches.filter(pk__gte=newest_first[latest - 1])
            with translation.override("en"):
                for difference in self._differences(matches, whole=not latest):
                    self.stdout.write(difference)
                    found += 1
            pending = ended.filter(paid_revision__lt=F("result_revision")).count()
        except DatabaseError as error:
            raise CommandError(f"cannot read the database (is it migrated?): {error}") from None
        self.stdout.write(
            f"Matches checked: {self.checked}. Payouts pending: {pending}. Differences: {found}."
        )
        if found:
            sys.exit(1)

    def _differences(self, matches: QuerySet[Match], whole: bool) -> Iterator[str]:
        rows = chain.from_iterable(batches(matches, "code"))
        for pk, code in tqdm(rows, total=matches.count(), unit="match", disable=None, leave=False):
            self.checked += 1
            for check in checks.check_match(pk):
                yield from (f"match {code}: {difference}" for difference in check.differences)
        yield from books.differences()
        yield from ratings.differences() if whole else ratings.stale_ratings()
        yield from real_cards.differences()
