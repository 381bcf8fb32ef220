"""A child process that compiles the bots into Numba's cache. It ends when its parent does."""

import fcntl
import os
import signal
import sys
import threading
from pathlib import Path

from games import bots


def main(lock_path: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    os.nice(10)
    # Workers that start together compile once.
    with Path(lock_path).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        bots.warm_up()


def _exit_with_parent() -> None:
    # The parent holds the other end of this pipe, which closes however the parent dies.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
