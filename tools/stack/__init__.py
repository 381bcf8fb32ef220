"""A whole site on loopback in a temporary directory, for bin/stack, the benchmarks and tests."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import psutil
import psycopg

from tools.stack import prepared, servers
from tools.stack.process import START_SECONDS, Process, StackError, free_port, wait_for
from tools.stack.servers import ROOT

MANAGE = (sys.executable, str(ROOT / "manage.py"))
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stack:
    """Use it in a `with`. Embedded until `start_services` gives it PostgreSQL and Redis."""

    def __init__(self, manage: Sequence[str] = MANAGE, **environment: str) -> None:
        self.manage = manage
        self.directory = Path(tempfile.mkdtemp(prefix="kagitoyna-stack-"))
        # PostgreSQL may run as another user, who has to get through to its own directory.
        self.directory.chmod(0o711)
        self.processes: dict[str, Process] = {}
        ours = ("KAGITOYNA_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "DJANGO_SETTINGS_MODULE": "kagitoyna.settings",
            "KAGITOYNA_DATA_DIR": str(self.directory / "data"),
            "KAGITOYNA_SECRET_KEY": secrets.token_hex(32),
            "KAGITOYNA_HTTPS": "0",
            "PYTHONUNBUFFERED": "1",
            **environment,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # A second Ctrl-C must not cut the clearing up short.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in ENDING_SIGNALS}
        try:
            for process in reversed(self.processes.values()):
                process.freeze(False)
                process.stop()
            shutil.rmtree(self.directory, ignore_errors=True)
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

    def start_services(self, postgres_options: Sequence[str] = ()) -> None:
        password = secrets.token_hex(16)
        redis = servers.redis(self.directory, password)
        postgres = servers.postgres(self.directory, password, postgres_options)
        self.start(postgres, redis)
        self.postgres_url = f"postgresql://kagitoyna:{password}@127.0.0.1:{postgres.port}"
        self.environment["DATABASE_URL"] = self.new_database("kagitoyna")
        self.environment["REDIS_URL"] = f"redis://:{password}@127.0.0.1:{redis.port}/0"

    def start_pgbouncer(self, mode: str) -> None:
        """Between `start_services` and `start_site`. `mode` is "transaction" or "session"."""
        with psycopg.connect(f"{self.postgres_url}/postgres", autocommit=True) as connection:
            connection.execute((ROOT / "deploy/pgbouncer.sql").read_text().encode())
        direct = urlsplit(self.postgres_url)
        assert direct.port and direct.password
        self.start(bouncer := servers.pgbouncer(self.directory, direct.port, direct.password, mode))
        url = self.environment["DATABASE_URL"]
        self.environment["DATABASE_URL"] = url.replace(f":{direct.port}/", f":{bouncer.port}/")

    def new_database(self, name: str) -> str:
        with psycopg.connect(f"{self.postgres_url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.postgres_url}/{name}"

    def start_site(self, webs: int = 2, workers: int = 1, slow_workers: int = 1) -> None:
        self._copy_prepared(with_database=False)
        self.run("prepare")
        self.start(
            *(self.web(f"web{number + 1}") for number in range(webs)),
            *(self._ours(f"worker{number + 1}", "worker") for number in range(workers)),
            *(self.slow_worker(f"slow{number + 1}") for number in range(slow_workers)),
            self._ours("beat", "beat"),
        )

    def start_embedded(self) -> None:
        self._copy_prepared(with_database=True)
        port = free_port()
        self.start(self._ours("web", "serve", f"--port={port}", port=port, ready="KagitOyna is at"))

    def start_nginx(self) -> Process:
        static_root = Path(self.environment["KAGITOYNA_DATA_DIR"]) / "static"
        self.start(nginx := servers.nginx(self.directory, self.web_ports, static_root))
        return nginx

    def web(self, name: str) -> Process:
        port = free_port()
        return self._ours(name, "web", f"--port={port}", port=port)

    def slow_worker(self, name: str) -> Process:
        return self._ours(name, "worker", "--queue=slow")

    def start(self, *processes: Process) -> None:
        self.launch(*processes)
        for process in processes:
            wait_for(process.is_ready, f"{process.name} to start", START_SECONDS + 1)

    def launch(self, *processes: Process) -> None:
        for process in processes:
            self.processes[process.name] = process
            process.start()

    def named(self, *prefixes: str) -> list[Process]:
        return [process for name, process in self.processes.items() if name.startswith(prefixes)]

    @property
    def web_ports(self) -> list[int]:
        return [process.port for process in self.named("web") if process.running]

    def run(self, *arguments: str, **environment: str) -> str:
        """A management command's output."""
        done = subprocess.run(
            [*self.manage, *arguments],
            env=self.environment | environment,
            cwd=self.directory,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise StackError(f"{arguments[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
        return done.stdout

    def wait_until_quiet(self) -> None:
        """Until the bots are compiled and loaded, which would otherwise be in a measurement."""
        processes = self.named("web", "worker", "slow")

        def is_quiet() -> bool:
            before = cpu_seconds(processes)
            psutil.cpu_percent(interval=0.5)
            compiling = any(len(process.family()) > 1 for process in processes)
            return not compiling and cpu_seconds(processes) - before < 0.08

        wait_for(is_quiet, "the bots to be compiled", 600)

    def _copy_prepared(self, *, with_database: bool) -> None:
        # Another installation has to show that it can prepare itself.
        if self.manage == MANAGE:
            data_dir = Path(self.environment["KAGITOYNA_DATA_DIR"])
            prepared.copy_to(data_dir, with_database=with_database)

    def _ours(self, name: str, *arguments: str, port: int = 0, ready: str = "is ready") -> Process:
        log, command = self.directory / f"{name}.log", [*self.manage, *arguments]
        options = {"env": self.environment, "cwd": self.directory}
        return Process(name, command, log, ready=ready, port=port, **options)  # type: ignore[arg-type]


def cpu_seconds(processes: Iterable[Process]) -> float:
    return sum(process.cpu_seconds() for process in processes)
