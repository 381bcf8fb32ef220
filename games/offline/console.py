"""What the commands share: their arguments and their lines of output."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from io import StringIO
from pathlib import Path

from games.bots import LEVELS
from games.offline import house_rules
from games.rules import GAMES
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
    """Lets a name be typed with capitals, Turkish letters, and a space for its hyphen."""
    return text.strip().replace("İ", "i").lower().translate(str.maketrans("ıöşç ", "iosc-"))


def add_table_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--hands",
        type=whole_number(1, MOST_HANDS),
        default=DEFAULT_HANDS,
        metavar="N",
        help="hands a match (default: %(default)s)",
    )
    parser.add_argument(
        "--partners", action="store_true", help=f"play in pairs ({_with_partners()} only)"
    )
    house_rules.add_flags(parser)


def table_options(parser: ArgumentParser, arguments: Namespace, game: str) -> Options:
    rules = GAMES[game]
    always = rules.has_partners(rules.options_type())
    if arguments.partners and not (arguments.game and (always or "partners" in rules.option_names)):
        parser.error(f"--partners needs --game {_with_partners()}")
    return house_rules.options_of(parser, arguments, rules)


def _with_partners() -> str:
    return " or ".join(name for name, rules in GAMES.items() if "partners" in rules.option_names)
