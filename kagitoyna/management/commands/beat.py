from typing import Any

from django.core.management import BaseCommand

from kagitoyna.runtime import startup, workers


class Command(BaseCommand):
    help = "Run Celery's schedule for a production site. A second one does no harm."

    def handle(self, *args: str, **options: Any) -> None:
        startup.begin_production_process()
        workers.load_tasks()
        startup.announce("beat")
        workers.beat().start()
