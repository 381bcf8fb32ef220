"""Splits a file into its records' JSON: one on any number of lines, or one a line."""

import json
import re
from collections.abc import Iterable, Iterator
from io import BufferedReader, TextIOWrapper
from itertools import accumulate, count
from typing import Any, NamedTuple

MOST_CHARACTERS = 8_000_000
MOST_NESTING = 64

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_NOT_BRACKETS = re.compile(r"[^][{}]+")
_RECORD_KEY = re.compile(r'"(?:deals|first_dealer)"\s*:')
_UNDECODED = "\N{REPLACEMENT CHARACTER}"


class Entry(NamedTuple):
    """The JSON object that starts on `line`, or else the `fault` that kept it from being read."""

    line: int
    data: dict[str, Any]
    fault: str | None = None


class _Text:
    """The lines of one record so far."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.lines: list[str] = []
        self.last_character = ""
        self.size = self.depth = 0
        self.fault: str | None = None

    def add(self, line: str) -> "_Text":
        self.lines.append(line)
        self.size += len(line)
        if self.size > MOST_CHARACTERS:
            self.fault = f"the record is over the limit of {MOST_CHARACTERS:,} characters"
        elif line.strip():
            self.last_character = line.rstrip()[-1]
            self._follow_brackets(line)
        return self

    def _follow_brackets(self, line: str) -> None:
        brackets = _NOT_BRACKETS.sub("", _STRING.sub("", line))
        for depth in accumulate((1 if b in "[{" else -1 for b in brackets), initial=self.depth):
            if depth > MOST_NESTING:
                self.fault = f"the record is nested deeper than the limit of {MOST_NESTING} levels"
                return
            self.depth = depth

    @property
    def is_open(self) -> bool:
        return self.depth > 0 and not self.fault

    @property
    def is_indented(self) -> bool:
        return self.lines[0].strip() == "{"

    def is_sound_so_far(self) -> bool:
        try:
            json.loads(self.lines[0])
        except ValueError as error:
            return isinstance(error, json.JSONDecodeError) and error.pos == len(self.lines[0])
        return True

    def is_cut_off_by(self, line: str) -> bool:
        """Whether `line` begins another record, and so cannot be a part of this one."""
        return line.startswith("{") and (
            self.last_character not in "[,:"
            or (self.lines[0].strip() != "[" and bool(_RECORD_KEY.search(line)))
        )

    def entry(self) -> Entry:
        if self.fault:
            return Entry(self.start, {}, self.fault)
        try:
            data = json.loads("".join(self.lines).rstrip())
        except json.JSONDecodeError as error:
            return Entry(self.start, {}, self._syntax_fault(error))
        except ValueError:
            return Entry(self.start, {}, "a number has thousands of digits")
        if not isinstance(data, dict):
            return Entry(self.start, {}, "a record must be a JSON object, written in { }")
        return Entry(self.start, data)

    def _syntax_fault(self, error: json.JSONDecodeError) -> str:
        place = f"line {self.start + error.lineno - 1}, column {error.colno}"
        if error.doc[error.pos : error.pos + 1] in (_UNDECODED, "\0"):
            return f"not UTF-8 or UTF-16 text at {place}"
        if error.pos == len(error.doc) and self.is_open:
            return f"not valid JSON: the record is cut short at {place}"
        return f"not valid JSON: {error.msg.removesuffix(' at')} at {place}"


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
        yield number, line.lstrip("\ufeff").rstrip("\x1a")
        while line and not line.endswith("\n"):
            line = text.readline(MOST_CHARACTERS)


def _entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    text: _Text | None = None
    # The wreckage is what remains of a record of many lines after its fault has been reported.
    one_a_line = in_wreckage = False
    for number, line in lines:
        if text and text.is_cut_off_by(line):
            yield from _cut_off(text)
            text = None
        if text:
            text.add(line)
        elif _is_blank(line) or (in_wreckage and not line.startswith("{")):
            continue
        else:
            text = _Text(number).add(line)
        # Once records have come one a line, a broken one is answered without waiting for more.
        if text.is_open and (
            len(text.lines) > 1 or text.is_indented or (not one_a_line and text.is_sound_so_far())
        ):
            continue
        entry = text.entry()
        yield entry
        one_a_line = len(text.lines) == 1 and (one_a_line or not entry.fault)
        in_wreckage = len(text.lines) > 1 and bool(entry.fault)
        text = None
    if text:
        yield text.entry()


def _is_blank(line: str) -> bool:
    return not line.strip() and len(line) <= MOST_CHARACTERS


def _cut_off(text: _Text) -> Iterator[Entry]:
    """One broken record if it is indented; otherwise its lines were each meant as one."""
    if text.is_indented:
        yield text.entry()
        return
    for number, line in enumerate(text.lines, text.start):
        if line.strip():
            yield _Text(number).add(line).entry()
