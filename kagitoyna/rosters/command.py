"""Read a list of people from a .xlsx, .csv or text file, as the site's import does."""

import sys
from pathlib import Path

import django
from django.conf import settings

from games.offline import console
from kagitoyna.core.errors import Refused
from kagitoyna.rosters import questions, sheets
from kagitoyna.rosters.reading import MOST_READINGS, Reading, readings


def main(argv: list[str]) -> int:
    parser = console.parser_for("roster", __doc__)
    parser.add_argument("file", metavar="FILE", help="the list, or - for standard input")
    parser.add_argument("--pairs", action="store_true", help="each row has two partners")
    parser.add_argument(
        "--choose",
        type=console.whole_number(1, MOST_READINGS),
        metavar="N",
        help="the answer, if it asks where the names are",
    )
    arguments = parser.parse_args(argv)
    if not settings.configured:
        settings.configure(USE_I18N=False)
        django.setup()
    try:
        found = readings(sheets.of_file(_bytes_of(arguments.file)), pairs=arguments.pairs)
        lines = _chosen(found, arguments.choose).lines
        for question in questions.about(lines, pairs=arguments.pairs):
            raise Refused(f"Row {question.line.row}: {question.text}")
    except Refused as refusal:
        console.write_line({"ok": False, "error": str(refusal)})
        return 1
    if arguments.pairs:
        console.write_line({"ok": True, "pairs": [line.names for line in lines]})
    else:
        console.write_line({"ok": True, "names": [line.names[0] for line in lines]})
    return 0


def _bytes_of(path: str) -> bytes:
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            return file.read(sheets.MOST_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


def _chosen(found: list[Reading], number: int | None) -> Reading:
    if len(found) == 1 or (number and number <= len(found)):
        return found[number - 1 if number and len(found) > 1 else 0]
    ways = (
        f"{at} for {each.label} (row {each.lines[0].row}: {' & '.join(each.lines[0].names)})"
        for at, each in enumerate(found, 1)
    )
    raise Refused(f"Which column has the names? Add --choose {', or '.join(ways)}.")
