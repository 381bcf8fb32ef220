"""A real `manage.py serve` in a process of its own."""

import json
import multiprocessing
import os
import signal
import subprocess
import textwrap
import urllib.request
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, Self

from tools.stack import MANAGE, prepared, script
from tools.stack.process import StackError, free_port, wait_for


def _answer_of(code: str) -> str:
    names: dict[str, Any] = {"answer": None}
    exec(code, names)
    return json.dumps(names["answer"])


class Site:
    runner: ProcessPoolExecutor | None = None

    def __init__(self, data_dir: Path | str, pace: float = 0) -> None:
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

    def start(self) -> Self:
        prepared.copy_to(self.log.parent, with_database=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(self._is_healthy, "the site to start")
        return self

    def kill(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.runner:
            self.runner.shutdown()
            self.runner = None

    def run(self, code: str) -> Any:
        """Run Python against the site's database; returns the JSON value of its `answer`."""
        if self.runner is None:
            context = multiprocessing.get_context("spawn")
            self.runner = ProcessPoolExecutor(1, context, script.join, (self.environment,))
        return json.loads(self.runner.submit(_answer_of, textwrap.dedent(code)).result())

    def _is_healthy(self) -> bool:
        if self.process.poll() is not None:
            raise StackError(f"the site did not start:\n{self.log.read_text()}")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{self.url}/healthz", timeout=5).status == 200
        except OSError:
            return False
