"""The loop of the commands that answer each record of a file with one line."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import Any

from games.offline.console import write_line
from games.offline.reader import Entry, read_entries
from games.rules.explanations import explain_record_error
from games.rules.record import RecordError

Answer = dict[str, Any]
# Takes a record's JSON object. It may raise `RecordError`, or answer with `ok` false.
Answerer = Callable[[dict[str, Any]], Answer]


def add_file_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="one record, or one record a line; - is standard input"
    )


def answer_each(path: str, answerer: Answerer) -> int:
    """Writes an answer for every record at `path`, and returns the exit status."""
    answered = failed = False
    for entry in _entries_at(path):
        answer = _answer(entry, answerer)
        write_line(answer)
        answered, failed = True, failed or answer.get("ok") is False
    if not answered:
        write_line({"ok": False, "error": "the input is empty: it holds no record"})
    return int(failed or not answered)


def _entries_at(path: str) -> Iterator[Entry]:
    try:
        stream: BufferedReader
        with open(0 if path == "-" else path, "rb") as stream:  # noqa: PTH123
            yield from read_entries(stream)
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}")


def _answer(entry: Entry, answerer: Answerer) -> Answer:
    try:
        if entry.fault:
            raise RecordError(entry.fault)
        return answerer(entry.data)
    except RecordError as error:
        place = {"deal": error.deal, "move": error.move}
        return {
            "ok": False,
            **{key: number for key, number in place.items() if number is not None},
            "error": f"record on line {entry.line}: {explain_record_error(error)}",
        }
