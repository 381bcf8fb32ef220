"""What the commands share: their arguments and their lines of output."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from io import StringIO
from pathlib import Path

from games.bots import LEVELS
from games.rules.setup import DEFAULT_HANDS, MOST_HANDS, Options


def parser_for(command: str, description: str | None) -> ArgumentParser:
    return ArgumentParser(prog=f"{Path(sys.argv[0]).name} {command}", description=description)


def write_line(value: object) -> None:
    """ASCII only, so that no terminal's or pipe's encoding can spoil it."""
    try:
        print(json.dumps(value, separators=(",", ":")), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        # Or the flush at exit would meet the same fault.
        sys.stdout = StringIO()
        sys.exit(f"Cannot write the output: {error.strerror}")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text[:20]!r} is not a whole number from {least} to {most}")
        return int(text)

    return convert


def level(text: str) -> str:
    name = text.strip().replace("İ", "i").lower()
    if name not in LEVELS:
        raise ArgumentTypeError(f"{text[:20]!r} is not a level: choose {', '.join(LEVELS)}")
    return name


def game(text: str) -> str:
    """Lets "Yanık" stand for `yanik`."""
    return text.replace("ı", "i").lower()


def add_table_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--hands",
        type=whole_number(1, MOST_HANDS),
        default=DEFAULT_HANDS,
        metavar="N",
        help="hands a match (default: %(default)s)",
    )
    parser.add_argument(
        "--partners", action="store_true", help="Yanık only: seats 0 and 2 against 1 and 3"
    )


def table_options(parser: ArgumentParser, arguments: Namespace) -> Options:
    if arguments.partners and arguments.game != "yanik":
        parser.error("--partners needs --game yanik")
    return Options(hands=arguments.hands, partners=arguments.partners)
