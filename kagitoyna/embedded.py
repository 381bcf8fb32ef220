"""Celery's workers and schedule as threads of the web process."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable

from celery.beat import Service
from celery.worker import WorkController

from games import bots
from games.matches import tasks, uptime
from kagitoyna.celery import SLOW_QUEUE, app
from kagitoyna.environment import PACKAGE_DIR

TURN_THREADS = 3


def start_celery() -> None:
    app.set_default()
    app.loader.import_default_modules()
    app.finalize()
    _start_worker(app.conf.task_default_queue, TURN_THREADS)
    _start_worker(SLOW_QUEUE, 1)
    # The memory broker lost its queue at the last exit, and the schedule would wait a period.
    tasks.sweep.delay()
    wait_until = time.monotonic() + 10
    while not uptime.worker_answers() and time.monotonic() < wait_until:
        time.sleep(0.02)
    _in_background("beat", Service(app, max_interval=1).start)


def warm_bots() -> None:
    _in_background("compiler", _compile_and_load)


def _start_worker(queue: str, threads: int) -> None:
    # The choice of queues is kept on the app, so one worker must be up before the next is made.
    ready = threading.Event()
    worker = WorkController(
        app=app,
        hostname=f"{queue}@embedded",
        queues=[queue],
        pool="threads",
        concurrency=threads,
        prefetch_multiplier=0,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda consumer: ready.set(),
    )
    _in_background(f"worker-{queue}", worker.start)
    if not ready.wait(60):
        raise RuntimeError(f"the worker for {queue} did not start")


def _compile_and_load() -> None:
    # Compiling holds the GIL, so another process fills Numba's cache and this one only reads it.
    program = "import os; os.nice(10); from games import bots; bots.warm_up()"
    subprocess.run([sys.executable, "-c", program], cwd=PACKAGE_DIR.parent, check=False)
    bots.warm_up()


def _in_background(name: str, target: Callable[[], object]) -> None:
    threading.Thread(target=target, name=name, daemon=True).start()
