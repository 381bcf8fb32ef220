"""One server program: started, watched and killed together with its children."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import psutil

START_SECONDS = 180
T = TypeVar("T")

# The kernel tells a child of the death of the thread that started it, so one thread starts all.
_parent = ThreadPoolExecutor(max_workers=1, thread_name_prefix="parent")


class StackError(Exception):
    pass


class Process:
    def __init__(
        self,
        name: str,
        command: Sequence[object],
        log: Path,
        *,
        ready: str,
        port: int = 0,
        stop_signal: signal.Signals = signal.SIGKILL,
        **popen: Any,
    ) -> None:
        """`ready` is what it writes once it works; with a `port`, that must be open as well."""
        self.name, self.log, self.ready, self.port = name, log, ready, port
        self.command, self.stop_signal, self.popen = list(map(str, command)), stop_signal, popen
        self.child: subprocess.Popen[bytes] | None = None
        self.log_from, self.started_at = 0, 0.0

    @property
    def running(self) -> bool:
        return self.child is not None and self.child.poll() is None

    def start(self) -> None:
        # With this, not even a SIGKILL of the script leaves anything running.
        setpriv = shutil.which("setpriv")
        tied = [setpriv, "--pdeathsig", self.stop_signal.name] if setpriv else []
        with self.log.open("ab") as log:
            self.log_from, self.started_at = log.tell(), time.monotonic()
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            options = {**streams, "start_new_session": True, **self.popen}
            _parent.submit(self._spawn, [*tied, *self.command], options).result()

    def is_ready(self) -> bool:
        if self.ready in self.output() and (not self.port or is_listening(self.port)):
            return True
        if not self.running or time.monotonic() - self.started_at > START_SECONDS:
            raise StackError(f"{self.name} did not start:\n{self.output()[-3000:]}")
        return False

    def stop(self, sent: signal.Signals | None = None) -> None:
        child = _parent.submit(lambda: self.child).result()
        if child is None:
            return
        family = self.family()
        child.send_signal(sent or self.stop_signal)
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(10)
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
        child.wait()
        wait_for(lambda: not any(map(is_alive, family)), f"{self.name} to end")
        self.child = None

    def freeze(self, frozen: bool) -> None:
        for member in self.family():
            with contextlib.suppress(psutil.Error):
                member.suspend() if frozen else member.resume()

    def family(self) -> list[psutil.Process]:
        try:
            head = psutil.Process(self.child.pid) if self.child and self.running else None
            return [head, *head.children(recursive=True)] if head else []
        except psutil.Error:
            return []

    def cpu_seconds(self) -> float:
        total = 0.0
        for member in self.family():
            with contextlib.suppress(psutil.Error):
                total += sum(member.cpu_times()[:4])
        return total

    def output(self) -> str:
        """Since the latest start."""
        return self.log.read_bytes()[self.log_from :].decode(errors="replace")

    def _spawn(self, command: list[str], options: dict[str, Any]) -> None:
        self.child = subprocess.Popen(command, **options)


def wait_for(condition: Callable[[], T], what: str, seconds: float = START_SECONDS) -> T:
    """The first true value of `condition`."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise StackError(f"waited {seconds:g} s in vain for {what}")
        time.sleep(0.05)
    return value


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port() -> int:
    """Below the range that connections draw from, so that it is still free after a restart."""
    while True:
        port = 20_000 + int.from_bytes(os.urandom(2)) % 12_000
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_alive(member: psutil.Process) -> bool:
    try:
        return member.is_running() and member.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
