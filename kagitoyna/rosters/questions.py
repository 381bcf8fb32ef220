"""What must be settled about a list's lines before it is saved."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from kagitoyna.core.errors import Refused
from kagitoyna.rosters.names import clean_name, same_key
from kagitoyna.rosters.reading import Line


class Question(NamedTuple):
    # Of the line in its list.
    place: int
    line: Line
    text: str
    is_present: bool = False


def about(lines: list[Line], *, pairs: bool, present: Iterable[str] = ()) -> Iterator[Question]:
    """`present` has the names that the tournament or club has already."""
    taken = set(map(same_key, present))
    first_rows: dict[str, int] = {}
    for place, line in enumerate(lines):
        known = [name for name in line.names if same_key(name) in taken]
        if fault := _fault(line, pairs) or _repeat(line, first_rows):
            yield Question(place, line, fault)
        elif known:
            words = _(
                "“%(name)s” is here already. If this is another person, add something that tells "
                "them apart."
            )
            yield Question(place, line, words % {"name": known[0]}, is_present=True)


def _fault(line: Line, pairs: bool) -> str:
    written = [name for name in line.names if name]
    if not written:
        return _("This row has no name.")
    if line.is_doubtful:
        return _("Is “%(text)s” a name?") % {"text": " & ".join(written)}
    if len(line.names) != 1 + pairs or len(written) != len(line.names):
        return _("A pair needs two names, and this row has %(count)d.") % {"count": len(written)}
    try:
        for name in line.names:
            clean_name(name)
    except Refused as refusal:
        return str(refusal)
    return ""


def _repeat(line: Line, first_rows: dict[str, int]) -> str:
    for name in line.names:
        if (key := same_key(name)) in first_rows:
            words = _(
                "“%(name)s” is in row %(row)d too. If these are two people, add something that "
                "tells them apart."
            )
            return words % {"name": name, "row": first_rows[key]}
        first_rows[key] = line.row
    return ""
