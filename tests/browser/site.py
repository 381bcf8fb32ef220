"""A real `manage.py serve` in a process of its own."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import time
import urllib.request
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools.stack import script
from tools.stack.process import free_port

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def wait_for(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.1)
    return value


def _answer_of(code):
    names = {"answer": None}
    exec(code, names)
    return json.dumps(names["answer"])


class Site:
    runner = None

    def __init__(self, data_dir, pace=0):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(data_dir) / "server.log"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "kagitoyna.settings",
            "KAGITOYNA_DATA_DIR": str(data_dir),
            "KAGITOYNA_PACE": str(pace),
            "PYTHONUNBUFFERED": "1",
        }

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(self._is_healthy, 180)
        return self

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.runner:
            self.runner.shutdown()
            self.runner = None

    def run(self, code):
        """Run Python against the site's database; returns the JSON value of its `answer`."""
        if self.runner is None:
            context = multiprocessing.get_context("spawn")
            self.runner = ProcessPoolExecutor(1, context, script.join, (self.environment,))
        return json.loads(self.runner.submit(_answer_of, textwrap.dedent(code)).result())

    def _is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{self.url}/healthz", timeout=5).status == 200
        except OSError:
            return False
