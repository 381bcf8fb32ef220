from collections import Counter
from typing import Any

from django.core.management import BaseCommand, CommandError

from kagitoyna.runtime import doctor


class Command(BaseCommand):
    help = "Check the database, Redis, workers, mail, disk and backups, and say how to mend each."

    def handle(self, *args: str, **options: Any) -> None:
        levels: Counter[str] = Counter()
        for name, finding in doctor.examine():
            levels[finding.level] += 1
            self.stdout.write(f"{finding.level:<5} {name:<9} {' '.join(finding.text.split())}")
            if finding.mend:
                self.stdout.write(f"{'':<15} {finding.mend}")
            self.stdout.flush()
        summary = f"failures: {levels['FAIL']}, warnings: {levels['warn']}"
        if levels["FAIL"]:
            raise CommandError(summary)
        self.stdout.write(summary.capitalize())
