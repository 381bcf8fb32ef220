"""Write matches between bots as records, one a line. The same arguments give the same output."""

from tqdm import tqdm

from games.offline import console
from games.offline.matches import BotMatch
from games.rules import GAMES


def main(argv: list[str]) -> int:
    parser = console.parser_for("simulate", __doc__)
    parser.add_argument("--game", type=console.game, choices=GAMES, required=True)
    parser.add_argument(
        "--matches", type=console.whole_number(0, 10**9), default=1, help="(default: 1)"
    )
    parser.add_argument("--seed", type=int, default=0, help="any whole number (default: 0)")
    parser.add_argument(
        "--bots",
        type=_levels,
        default="orta",
        metavar="A,B,...",
        help="acemi, orta or usta for each seat, or one level for all (default: orta)",
    )
    console.add_table_options(parser)
    arguments = parser.parse_args(argv)
    options = console.table_options(parser, arguments, arguments.game)
    seats, given = GAMES[arguments.game].seats, len(arguments.bots)
    if given not in (1, seats):
        parser.error(f"argument --bots: give one level or {seats}, not {given}")
    levels = arguments.bots * (seats // given)
    for number in tqdm(range(arguments.matches), unit="match", delay=1):
        match = BotMatch(arguments.game, levels, options, arguments.seed, number)
        match.play()
        console.write_line(match.record())
    return 0


def _levels(text: str) -> list[str]:
    return [console.level(name) for name in text.split(",")]
