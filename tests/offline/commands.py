"""Runs manage.py as a user would, with settings that could not be loaded."""

import json
import os
import subprocess
from typing import NamedTuple

from tools.stack import MANAGE

NO_SETTINGS = {
    **{name: value for name, value in os.environ.items() if not name.startswith("KAGITOYNA_")},
    "DJANGO_SETTINGS_MODULE": "no.such.settings",
    "PYTHONUNBUFFERED": "",
}


class Run(NamedTuple):
    status: int
    answers: list
    stderr: str


def manage(*arguments, stdin=b""):
    done = subprocess.run(
        [*MANAGE, *map(str, arguments)], input=stdin, capture_output=True, env=NO_SETTINGS
    )
    stderr = done.stderr.decode()
    assert "Traceback" not in stderr
    return Run(done.returncode, [json.loads(line) for line in done.stdout.splitlines()], stderr)


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def cut(record, moves):
    """The record as it stood after this many moves of its first deal."""
    first = record["deals"][0]
    return {**record, "deals": [{**first, "moves": first["moves"][:moves]}]}
