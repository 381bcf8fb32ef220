from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from kagitoyna.core import precedence
from kagitoyna.core.celery import SLOW_QUEUE
from kagitoyna.runtime import startup, workers


class Command(BaseCommand):
    help = "Run one Celery worker of a production site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            choices=workers.THREADS,
            default="turns",
            help="turns: bots, clocks and payouts; slow: reviews and other long jobs",
        )

    def handle(self, *args: str, queue: str, **options: Any) -> None:
        startup.begin_production_process()
        if queue == SLOW_QUEUE:
            precedence.step_back()
        workers.load_tasks()
        workers.warm_bots()
        workers.worker(queue, lambda: startup.announce(queue)).start()
        raise CommandError("the worker stopped")
