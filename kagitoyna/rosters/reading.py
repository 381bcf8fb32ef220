"""The ways in which a list can be read. If there are several, its keeper is asked."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from kagitoyna.core.errors import Refused
from kagitoyna.rosters import cells, layout
from kagitoyna.rosters.layout import Layout, Person
from kagitoyna.rosters.sheets import Row, Sheet

MOST_READINGS = 12

# The people of one entry: one, or the two of a pair.
Entry = tuple[Person, ...]


class Line(NamedTuple):
    row: int
    names: tuple[str, ...]
    # It stands among the names, but unlike them.
    is_doubtful: bool = False


class Reading(NamedTuple):
    label: str
    lines: list[Line]
    skipped: list[Row]


def readings(sheets: list[Sheet], *, pairs: bool) -> list[Reading]:
    layouts = [(sheet, layout.of(sheet.rows)) for sheet in sheets]
    headed = [(sheet, found) for sheet, found in layouts if found.is_headed]
    different: dict[tuple[tuple[str, ...], ...], Reading] = {}
    for sheet, found in headed or layouts:
        for label, entries in list(_ways(found, pairs))[:MOST_READINGS]:
            lines = list(_lines(found, entries, pairs))
            used = {line.row for line in lines}
            skipped = [row for row in sheet.rows if row.number not in used]
            title = f"{sheet.title}: {label}" if len(sheets) > 1 else label
            if lines and len(different) < MOST_READINGS:
                names = tuple(line.names for line in lines)
                different.setdefault(names, Reading(title, lines, skipped))
    if not different:
        raise Refused(_("No names were found in this list."))
    return list(different.values())


def _ways(found: Layout, pairs: bool) -> Iterator[tuple[str, list[Entry]]]:
    people = found.people
    is_one_line = len(found.rows) == 1 and found.heading is None
    if is_one_line and len(people) > 2 and not pairs:
        yield "", [(person,) for person in people]
        return
    if pairs and len(people) > 1:
        for one, other in combinations(people, 2):
            yield f"{_label(found, one)} & {_label(found, other)}", [(one, other)]
        if len(people) == 4 and not found.is_headed:
            one, other = people[0] + people[1], people[2] + people[3]
            yield f"{_label(found, one)} & {_label(found, other)}", [(one, other)]
        return
    for person in people:
        yield _label(found, person), [(person,)]
    if len(people) < 2 or _all_alike(found):
        return
    if not found.is_headed:
        for one, other in pairwise(people):
            yield _label(found, one + other), [(one + other,)]
            yield _label(found, other + one), [(other + one,)]
    yield _("Each of these columns"), [(person,) for person in people]


def _all_alike(found: Layout) -> bool:
    """Such as Ad and Soyad, with a third column that joins them."""
    return all(len({_name(row, person) for person in found.people}) == 1 for row in found.rows)


def _label(found: Layout, person: Person) -> str:
    def of_column(column: int) -> str:
        heading = found.heading.at(column) if found.heading else ""
        return heading or _("column %(number)d") % {"number": column + 1}

    return " + ".join(map(of_column, person))


def _name(row: Row, person: Person) -> str:
    return " ".join(filter(None, (cells.name_in(row.at(column)) for column in person)))


def _lines(found: Layout, entries: list[Entry], pairs: bool) -> Iterator[Line]:
    rows = [row for row in found.rows if not cells.is_total(row.filled[0])]
    odd = _odd_rows(found, rows)
    for row in rows:
        for entry in entries:
            names = tuple(_name(row, person) for person in entry)
            if not any(names):
                # A telephone number or a fee with nobody's name beside it.
                if len(entries) == 1 and len(row.filled) > 1 and _is_numbered(row):
                    yield Line(row.number, names * (2 if pairs and len(entry) == 1 else 1))
                continue
            if pairs and len(entry) == 1:
                names = cells.partners_in(names[0])
            is_odd = not all(cells.could_be_name(name) for name in names if name)
            is_label = any(cells.is_title(name) or "," in name for name in names)
            yield Line(row.number, names, is_odd or is_label or row.number in odd)


def _is_numbered(row: Row) -> bool:
    return cells.is_marked(row.filled[0])


def _odd_rows(found: Layout, rows: list[Row]) -> set[int]:
    """Rows that could as well be a remark or a title as a name."""
    odd = {row.number for row in rows if row.is_message and not _is_numbered(row)}
    if 2 * sum(map(_is_numbered, rows)) > len(rows):
        # Under a heading, a name in its column with no number beside it was just added late.
        column = found.people[0][0]
        odd |= {
            row.number
            for row in rows
            if not _is_numbered(row) and (row.cells[0] or not found.is_headed or not column)
        }
    gaps = [
        index for index in range(1, len(rows)) if rows[index].number > rows[index - 1].number + 1
    ]
    if len(rows) > 3 and gaps == [1] and found.heading is None and not _is_numbered(rows[0]):
        odd.add(rows[0].number)
    return odd
