"""A workbook or a text as rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from kagitoyna.core.errors import Refused
from kagitoyna.rosters.names import tidied

MOST_BYTES = 1024 * 1024
MOST_UNPACKED_BYTES = 10 * MOST_BYTES
MOST_ROWS = 2_100
MOST_COLUMNS = 50
MOST_SHEETS = 50
# Enough to tell that a cell is too long for a name.
KEPT_OF_A_CELL = 200
# What a chat puts before a copied message: "[3.01.2027 20:15] Sender: ".
_STAMP = re.compile(
    r"^\W?\[?[\d./, ]{0,12}\d:\d\d[\d:./, ]{0,15}(?:\s?[AP]M)?(?:\]| -) [^:]{1,40}:"
)
# A line drawn under a heading.
_RULE = re.compile(r"^[-=_|+: ]+$")


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]
    is_message: bool = False

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def of_file(data: bytes) -> list[Sheet]:
    if len(data) > MOST_BYTES:
        raise Refused(_("A list may be 1 MB at most. Copy only the names, and paste them."))
    if not data:
        raise Refused(_("This file is empty."))
    if data.startswith(b"PK\x03\x04"):
        return _of_workbook(data)
    # Like openpyxl, it is slow to load, and most processes never read a list.
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1254"]).unicode_markup or ""
    if text.startswith(("%PDF", "{\\rtf")) or "\0" in text:
        raise _unreadable()
    return of_text(text)


def of_text(text: str) -> list[Sheet]:
    lines = re.sub(r"\Asep=.", "", text.lstrip("\ufeff")).splitlines()
    _limit_rows(sum(1 for line in lines if line.strip(" \t;,")))
    messages = {number for number, line in enumerate(lines, 1) if _STAMP.match(line)}
    lines = [_RULE.sub("", _STAMP.sub("", line)) + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=_separator(lines), skipinitialspace=True, strict=True)
    try:
        rows = _rows((reader.line_num, cells) for cells in reader)
    except csv.Error:
        words = _("Row %(row)d has a stray quotation mark, or is too long.")
        raise Refused(words % {"row": reader.line_num}) from None
    return [Sheet("", [row._replace(is_message=row.number in messages) for row in rows])]


def _separator(lines: list[str]) -> str:
    """A title has none, so it is enough for half of the lines to have it."""
    written = [line for line in lines if line.strip()]
    common = (mark for mark in "\t;|," if 2 * sum(mark in line for line in written) >= len(written))
    return next(common, "\t")


def _of_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_shown_sheets(io.BytesIO(data)))
    except Refused:
        raise
    except Exception:
        # A damaged workbook fails with whatever the zip or XML reader under openpyxl raises.
        raise _unreadable() from None


def _shown_sheets(file: io.BytesIO) -> Iterator[Sheet]:
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_UNPACKED_BYTES:
        raise Refused(_("This workbook holds over 10 MB. Copy only the names, and paste them."))
    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    for sheet in book.worksheets[:MOST_SHEETS]:
        if sheet.sheet_state == "visible":
            # The size that a sheet states is often wrong.
            sheet.reset_dimensions()
            values = sheet.iter_rows(values_only=True)
            yield Sheet(tidied(sheet.title), _rows(enumerate(values, 1)))


def _rows(numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows = []
    for number, values in numbered:
        texts = ("" if value is None else str(value) for value in values[:MOST_COLUMNS])
        if any(cells := tuple(text and tidied(text[:KEPT_OF_A_CELL]) for text in texts)):
            rows.append(Row(number, cells))
            _limit_rows(len(rows))
    return rows


def _limit_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise Refused(_("A list may have %(most)d rows at most.") % {"most": MOST_ROWS})


def _unreadable() -> Refused:
    return Refused(_("This file cannot be read. Save it as .xlsx or .csv, or paste the names."))
