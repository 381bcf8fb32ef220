"""Another program at the table. It is asked for its moves as `suggest` is."""

import json
import os
import select
import shlex
import subprocess
import time
from argparse import ArgumentTypeError
from typing import Any, NamedTuple

# Long enough for a bot to compile itself before its first answer.
PATIENCE_SECONDS = 300
MOST_BYTES = 65_536


class OutsiderError(Exception):
    pass


class Program(NamedTuple):
    words: tuple[str, ...]

    def __str__(self) -> str:
        return shlex.join(self.words)


def program(text: str) -> Program:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise ArgumentTypeError(f"cannot read the command: {error}") from None
    if not words:
        raise ArgumentTypeError("the command is empty")
    return Program(tuple(words))


class Outsider:
    """One process, which serves all of its program's seats, match after match."""

    def __init__(self, program: Program) -> None:
        self.program, self._unread = program, b""
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(program.words, stdin=pipe, stdout=pipe, bufsize=0)
        except OSError as error:
            raise OutsiderError(f"cannot start `{program}`: {error.strerror}") from None
        assert self._process.stdin and self._process.stdout
        self._in, self._out = self._process.stdin, self._process.stdout

    def __enter__(self) -> "Outsider":
        return self

    def __exit__(self, *fault: object) -> None:
        self._process.kill()
        self._process.communicate()

    def ask(self, record: dict[str, Any]) -> Any:
        try:
            self._in.write(json.dumps(record).encode() + b"\n")
        except BrokenPipeError:
            raise self.fault("ended without an answer") from None
        line = self._read_line()
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise self.fault(f"answered {line[:200]!r}, which is not JSON") from None

    def fault(self, what: str) -> OutsiderError:
        return OutsiderError(f"`{self.program}` {what}")

    def _read_line(self) -> bytes:
        give_up = time.monotonic() + PATIENCE_SECONDS
        while b"\n" not in self._unread:
            if len(self._unread) > MOST_BYTES:
                raise self.fault(f"answered with over {MOST_BYTES} bytes")
            if not select.select([self._out], [], [], max(give_up - time.monotonic(), 0))[0]:
                raise self.fault(f"did not answer in {PATIENCE_SECONDS} s")
            if not (more := os.read(self._out.fileno(), MOST_BYTES)):
                raise self.fault("ended without an answer")
            self._unread += more
        line, self._unread = self._unread.split(b"\n", 1)
        return line
