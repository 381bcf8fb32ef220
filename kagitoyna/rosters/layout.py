"""Where a sheet keeps its names: the rows under its heading, and the columns of each person."""

import re
from typing import NamedTuple

from kagitoyna.rosters import cells
from kagitoyna.rosters.cells import Heading
from kagitoyna.rosters.sheets import Row

MOST_ROWS_ABOVE = 20

# The columns that are joined to make one name.
Person = tuple[int, ...]


class Layout(NamedTuple):
    heading: Row | None
    rows: list[Row]
    people: list[Person]
    # A heading calls these columns names.
    is_headed: bool


def of(rows: list[Row]) -> Layout:
    if heading := _heading(rows):
        # A list made for printing repeats its heading on each page.
        body = [row for row in rows if row.number > heading.number and row.cells != heading.cells]
        if people := _headed_people(heading, body):
            return Layout(heading, body, people, is_headed=True)
        rows = body
    else:
        rows = _without_titles(rows)
        if _heads_figures(rows):
            heading, *rows = rows
    return Layout(heading, rows, [(column,) for column in _name_columns(rows)], is_headed=False)


def _heading(rows: list[Row]) -> Row | None:
    top = rows[:MOST_ROWS_ABOVE]
    # "Oyuncu 1" heads a column, unless the list goes on with "Oyuncu 3".
    counts_on = any(_is_numbered_person(cell) for row in top for cell in row.cells)
    found: Row | None = None
    for index, row in enumerate(top):
        headings = [cell for cell in row.cells if cells.heading_in(cell)]
        if not headings or (counts_on and re.search(r"\d", "".join(headings))):
            continue
        # "Üyeler" may be a title over the real heading, and "1. oyuncu" stand over Ad and Soyad.
        is_title = found is not None and len(found.filled) == 1 < len(row.filled)
        if found is None or is_title or found is top[index - 1]:
            found = row
    return found


def _is_numbered_person(cell: str) -> bool:
    word, _, number = cell.rpartition(" ")
    return number.isdecimal() and number not in ("1", "2") and cells.heading_in(word) is not None


def _headed_people(heading: Row, rows: list[Row]) -> list[Person]:
    with_names = _name_columns(rows)
    kinds = {column: cells.heading_in(heading.at(column)) for column in with_names}
    last_names = [column for column in with_names if kinds[column] is Heading.LAST_NAME]
    people: list[Person] = []
    for column, kind in kinds.items():
        if kind is Heading.FIRST_NAME and last_names:
            people.append((column, last_names.pop(0)))
        elif kind and kind is not Heading.LAST_NAME:
            people.append((column,))
    # A surname beside "Oyuncu" completes it. Beside "Ad Soyad" it only repeats.
    if len(people) == len(last_names) == 1 and kinds[people[0][0]] is Heading.PERSON:
        return [(*people[0], *last_names)]
    return people


def _name_columns(rows: list[Row]) -> list[int]:
    found = []
    for column in range(max((len(row.cells) for row in rows), default=0)):
        # A number with nothing after it is a place that nobody has taken yet.
        written = [row.at(column) for row in rows[:200] if cells.name_in(row.at(column))]
        if 2 * sum(map(cells.could_be_name, written)) > len(written):
            found.append(column)
    return found


def _without_titles(rows: list[Row]) -> list[Row]:
    """In a table, the rows of one cell above it; in a numbered list, those above number 1."""
    for index, row in enumerate(rows[:MOST_ROWS_ABOVE]):
        if re.match(r"\W*0*1(?!\d)", row.filled[0]) and cells.is_marked(row.filled[0]):
            above = rows[:index]
            if all(len(each.filled) == 1 for each in above):
                return rows[index:]
            return rows[index - 1 :]
    while rows and len(rows[0].filled) == 1 and cells.is_title(rows[0].filled[0]):
        rows = rows[1:]
    return rows


def _heads_figures(rows: list[Row]) -> bool:
    """The first row is a heading of unknown words: it has one above a column of figures."""
    with_names = _name_columns(rows[1:])
    return bool(with_names) and any(
        cells.could_be_name(cell) and column not in with_names and rows[1].at(column)
        for column, cell in enumerate(rows[0].cells)
    )
