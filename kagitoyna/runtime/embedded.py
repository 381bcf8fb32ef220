"""Celery's workers and schedule as threads of the web process."""

import threading
import time

from games.matches import tasks
from games.matches.clock import uptime
from kagitoyna.core import precedence
from kagitoyna.runtime import workers


def start_celery() -> None:
    precedence.put_people_first()
    workers.load_tasks()
    for queue in workers.THREADS:
        # The choice of queues is kept on the app, so one worker must be up before the next is made.
        ready = threading.Event()
        workers.in_background(f"worker-{queue}", workers.worker(queue, ready.set).start)
        if not ready.wait(60):
            raise RuntimeError(f"the worker for {queue} did not start")
    # The memory broker lost its queue at the last exit, and the schedule would wait a period.
    tasks.sweep.delay()
    wait_until = time.monotonic() + 10
    while not uptime.worker_answers() and time.monotonic() < wait_until:
        time.sleep(0.02)
    workers.in_background("beat", workers.beat().start)
    workers.warm_bots()
