"""Play a tournament of bot-driven entrants in a throw-away database, and print its export."""

import os
import signal
import sys
import tempfile
from argparse import ArgumentParser, Namespace

import django

from games.offline import console, house_rules
from games.rules import GAMES
from games.rules.setup import MOST_HANDS
from tournaments.engine.valid_settings import MOST_ENTRANTS, MOST_ROUNDS

USUAL_ROUNDS = 3
USUAL_HANDS = 2


def main(argv: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    _check(parser, arguments)
    # So that the directory is removed on this signal too.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    with tempfile.TemporaryDirectory(prefix="kagitoyna-rehearsal-") as directory:
        _set_up_django(directory)
        from django.core.exceptions import ValidationError

        from tournaments.rehearsal.play import rehearse

        try:
            console.write_line(rehearse(arguments))
        except ValidationError as error:
            faults = error.message_dict.items()
            parser.error("; ".join(f"--{name}: {' '.join(why)}" for name, why in faults))
    return 0


def _parser() -> ArgumentParser:
    parser, number = console.parser_for("rehearse", __doc__), console.whole_number
    add = parser.add_argument
    add("--game", required=True, type=console.game, choices=list(GAMES))
    add("--format", required=True, choices=["swiss", "league", "knockout"])
    add("--players", required=True, type=number(2, MOST_ENTRANTS), metavar="P")
    add(
        "--rounds",
        type=number(1, MOST_ROUNDS),
        metavar="R",
        help=f"of a Swiss or a league (default: {USUAL_ROUNDS})",
    )
    add(
        "--hands",
        type=number(1, MOST_HANDS),
        default=USUAL_HANDS,
        metavar="N",
        help="hands a match (default: %(default)s)",
    )
    add("--duplicate", action="store_true", help="the same deals at every table of a round")
    add("--partners", action="store_true", help="the players enter as pairs")
    house_rules.add_flags(parser, tournament=True)
    add("--cut", type=number(0, MOST_ENTRANTS), default=0, metavar="K", help="a top cut of K")
    add("--seed", required=True, type=int, metavar="S", help="the same seed, the same output")
    return parser


def _check(parser: ArgumentParser, arguments: Namespace) -> None:
    """The rest is checked as in the site's form."""
    rules = GAMES[arguments.game]
    options = house_rules.options_of(parser, arguments, rules, tournament=True)
    arguments.house_rules = house_rules.chosen(rules, options)
    arguments.fouls = arguments.house_rules.pop("fouls", True)
    in_pairs = rules.has_partners(options)
    if in_pairs and (arguments.players % 2 or arguments.players < rules.seats):
        what = "--partners" if arguments.partners else f"--game {rules.name}"
        parser.error(f"{what} needs an even number of players, at least {rules.seats}")
    if arguments.format == "knockout":
        if arguments.rounds:
            print("--rounds is not used: a knockout takes as many as it needs", file=sys.stderr)
        arguments.rounds = 0
    elif arguments.rounds is None:
        arguments.rounds = USUAL_ROUNDS


def _set_up_django(directory: str) -> None:
    for name in list(os.environ):
        if name.startswith(("KAGITOYNA_", "CELERY_", "PROMETHEUS_")) or name.endswith("_URL"):
            del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="kagitoyna.settings",
        KAGITOYNA_DATA_DIR=directory,
        KAGITOYNA_PACE="0",
    )
    django.setup()
