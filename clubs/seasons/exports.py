"""A season's table as a spreadsheet, and as a picture for a chat."""

import io
from collections.abc import Iterator

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from clubs.seasons.standings import Table
from kagitoyna.core.pictures import Picture
from tournaments.reporting.exports import as_csv

NAME_COLUMN = "B"
FIRST_NIGHT_COLUMN = 5


def csv_of(table: Table) -> bytes:
    return as_csv(_rows(table)).encode()


def workbook_of(table: Table) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _("Season")
    for row in _rows(table):
        sheet.append(row)
    for cell in sheet[NAME_COLUMN]:
        # Or "=Ali" would be stored as a formula, and an edited "007" become a number.
        cell.data_type, cell.number_format = "s", "@"
    heading, struck = Font(bold=True), Font(strike=True, color="777777")
    for cell in sheet[1]:
        cell.font, cell.alignment = heading, Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[cell.coordinate[:-1]].width = 12
    for at, line in enumerate(table.lines, 2):
        for column, score in enumerate(line.scores, FIRST_NIGHT_COLUMN):
            if score and not score.counts:
                sheet.cell(at, column).font = struck
    sheet.column_dimensions[NAME_COLUMN].width = 30
    sheet.freeze_panes = "C2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def picture_of(table: Table) -> Picture:
    return Picture(
        title=str(table.season),
        subtitle=f"{table.season.club.name} · {progress_of(table)}",
        columns=("#", _("Member"), _("Nights"), pgettext("season", "Points")),
        rows=[
            (str(line.rank), line.name, str(len(line.played)), str(line.total))
            for line in table.lines
        ],
        wide=1,
        marked=set(range(len(table.leaders))),
    )


def summary_of(table: Table) -> str:
    best = (f"{line.rank}. {line.name} ({line.total})" for line in table.lines[:3])
    return " · ".join([table.season.club.name, progress_of(table), *best])


def progress_of(table: Table) -> str:
    if table.over:
        return _("Final standings")
    words = _("%(played)s of %(nights)s nights played")
    return words % {"played": table.nights_played, "nights": table.season.nights}


def _rows(table: Table) -> Iterator[list[str | int | None]]:
    heading = [pgettext("tournament", "Rank"), _("Member"), pgettext("export", "Points")]
    yield [*heading, _("Nights"), *_night_headings(table)]
    for line in table.lines:
        points = (score.points if score else None for score in line.scores)
        yield [line.rank, line.name, line.total, len(line.played), *points]


def _night_headings(table: Table) -> Iterator[str]:
    for number, night in enumerate(table.nights, 1):
        day = night.tournament.starts_at.astimezone(table.season.club.tzinfo)
        date = formats.date_format(day, "d.m.Y")
        yield _("Night %(number)d (%(date)s)") % {"number": number, "date": date}
