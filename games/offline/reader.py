"""Splits a file into its records' JSON: one on any number of lines, or one a line.

The JSON parser says where a record ends. The layout only says where to go on after a broken one.
"""

import json
import re
from collections.abc import Iterable, Iterator
from io import BufferedReader, TextIOWrapper
from itertools import count
from typing import Any, NamedTuple

MOST_CHARACTERS = 8_000_000
MOST_NESTING = 64
# Each try parses a record from its start. After this many characters in vain, it is left until the
# next record or the end of the file.
MOST_EFFORT = 50_000_000

_TOO_DEEP = f"the record is nested deeper than the limit of {MOST_NESTING} levels"
_FIRST_LINE = re.compile(r'\{.*"(?:format|first_dealer|deals)"\s*:')


class Entry(NamedTuple):
    """The JSON object that starts on `line`, or else the `fault` that kept it from being read."""

    line: int
    data: dict[str, Any]
    fault: str | None = None
    cut_short: bool = False


def read_entries(stream: BufferedReader) -> Iterator[Entry]:
    """Each entry as soon as its last line has come."""
    # Only names and notes can hold more than ASCII, so a stray byte in a string does no harm.
    with TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), "replace") as text:
        yield from _entries(_numbered_lines(text))


def _numbered_lines(text: TextIOWrapper) -> Iterator[tuple[int, str]]:
    for number in count(1):
        line = text.readline(MOST_CHARACTERS + 2)
        if not line:
            return
        # Files joined end to end keep their byte order marks, and DOS ends one with Ctrl-Z.
        yield number, line.strip("\ufeff\x1a")
        while line and not line.endswith("\n"):
            line = text.readline(MOST_CHARACTERS)


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    held: list[str] = []
    start = size = effort = 0
    last = ""
    one_a_line = skipping = False
    for number, line in lines:
        if _starts_anew(line, held, last):
            if held:
                yield _parse(start, held)
            held, skipping = [], False
        last = line.strip() or last
        if skipping or not (held or line.strip() or len(line) > MOST_CHARACTERS):
            continue
        if not held:
            start, size, effort = number, 0, 0
        held.append(line)
        size += len(line)
        may_be_whole = line.rstrip().endswith("}") and effort < MOST_EFFORT
        if len(held) == 1 or may_be_whole or size > MOST_CHARACTERS:
            entry, effort = _parse(start, held), effort + size
            # Once records have come one a line, a broken one is answered without waiting for more.
            if not entry.cut_short or (one_a_line and held[0].strip() != "{"):
                yield entry
                one_a_line = len(held) == 1 and (one_a_line or not entry.fault)
                held, skipping = [], len(held) > 1 and bool(entry.fault)
    if held:
        yield _parse(start, held)


def _starts_anew(line: str, held: list[str], last: str) -> bool:
    """Whether `line` is no part of what came before it, which ended with the line `last`."""
    if line[:1].isspace() or held[:1] == ["[\n"]:
        return False
    if _FIRST_LINE.match(line) or (line.strip() == "{" and not last.endswith(("[", ",", ":"))):
        return True
    if len(held) == 1:
        both = _parse(1, [*held, line])
        return bool(both.fault) and not both.cut_short
    return False


def _parse(start: int, lines: list[str]) -> Entry:
    text = "".join(lines)
    if len(text) > MOST_CHARACTERS:
        return Entry(start, {}, f"the record is over the limit of {MOST_CHARACTERS:,} characters")
    try:
        data = json.loads(text.rstrip())
        if _nesting(data) > MOST_NESTING:
            return Entry(start, {}, _TOO_DEEP)
    except RecursionError:
        return Entry(start, {}, _TOO_DEEP)
    except json.JSONDecodeError as error:
        return Entry(start, {}, _explain(error, start), error.pos == len(error.doc))
    except ValueError:
        return Entry(start, {}, "a number has thousands of digits")
    if not isinstance(data, dict):
        return Entry(start, {}, "a record must be a JSON object, written in { }")
    return Entry(start, data)


def _nesting(value: Any) -> int:
    inside = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_nesting, inside), default=0) if isinstance(inside, list) else 0


def _explain(error: json.JSONDecodeError, start: int) -> str:
    place = f"line {start + error.lineno - 1}, column {error.colno}"
    if error.pos == len(error.doc):
        return f"not valid JSON: the record is cut short at {place}"
    if error.doc[error.pos] in "\N{REPLACEMENT CHARACTER}\0":
        return f"not UTF-8 or UTF-16 text at {place}"
    return f"not valid JSON: {error.msg.removesuffix(' at')} at {place}"
