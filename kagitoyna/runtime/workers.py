"""Celery's workers and schedule, set up alike as processes and as threads of the embedded site."""

import gc
import logging
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery.beat import Scheduler, Service
from celery.worker import WorkController
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.conf import settings

from games import bots
from kagitoyna.core.celery import SLOW_QUEUE, app, send
from kagitoyna.runtime.environment import PACKAGE_DIR

THREADS = {"turns": 3, SLOW_QUEUE: 1}
RECONNECT_SECONDS = 0.5
LATEST_FIRST_RUN = timedelta(minutes=5)

logger = logging.getLogger(__name__)


class PatientConsumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to 30 s, and the bots would stand still for as long."""
        self.first_connection_attempt = False
        return conn.ensure_connection(
            lambda error, pause: logger.warning("The broker does not answer: %r", error),
            interval_start=RECONNECT_SECONDS,
            interval_step=0,
            interval_max=RECONNECT_SECONDS,
            callback=maybe_shutdown,
        )


class Schedule(Scheduler):
    """Keeps nothing on disk, and holds no connection that it would have to wait for."""

    producer = connection = None

    def setup_schedule(self) -> None:
        super().setup_schedule()
        # Or a daily task would never run on a site that is restarted daily.
        for entry in self.schedule.values():
            period = getattr(entry.schedule, "run_every", LATEST_FIRST_RUN)
            entry.last_run_at -= max(period - LATEST_FIRST_RUN, timedelta(0))

    def apply_entry(self, entry: Any, producer: None = None) -> None:
        send(entry.task, entry.args, **entry.options)


def load_tasks() -> None:
    app.set_default()
    app.loader.import_default_modules()
    app.finalize()


def worker(queue: str, on_ready: Callable[[], object]) -> WorkController:
    """Threads, because the bots think without the GIL and the rest waits for the database."""
    return WorkController(
        app=app,
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool="threads",
        concurrency=THREADS[queue],
        # A limit makes a thread pool wait for its own late acknowledgements; only long jobs,
        # which other workers should get their share of, are worth that.
        prefetch_multiplier=2 if queue == SLOW_QUEUE and not settings.EMBEDDED else 0,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: on_ready(),
    )


def beat() -> Service:
    # Celery's usual scheduler keeps a file in the working directory, which a crash can corrupt.
    return Service(app, max_interval=1, scheduler_cls=Schedule)


def warm_bots() -> None:
    """Until this is done, `usta` waits where the result counts, and elsewhere plays as `orta`."""
    in_background("compiler", _compile_and_load)


def in_background(name: str, target: Callable[[], object]) -> None:
    threading.Thread(target=target, name=name, daemon=True).start()


def _compile_and_load() -> None:
    # Compiling holds the GIL, so another process fills Numba's cache and this one only reads it.
    command = [
        sys.executable,
        "-m",
        "kagitoyna.runtime.compiler",
        str(settings.DATA_DIR / "compile.lock"),
    ]
    with subprocess.Popen(command, cwd=PACKAGE_DIR.parent, stdin=subprocess.PIPE) as child:
        child.wait()
    bots.warm_up()
    # A collection that walked the compiler's objects would stall a bot for a fifth of a second.
    gc.freeze()
