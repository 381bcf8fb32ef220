"""Write, for each unfinished record, the move that a bot would make for the seat on turn."""

from functools import partial
from typing import Any

from games import bots
from games.offline import console
from games.offline.answers import Answer, add_file_argument, answer_each
from games.offline.matches import bot_seed
from games.rules.moves import move_to_json
from games.rules.record import RecordError, final_state, parse_record


def main(argv: list[str]) -> int:
    parser = console.parser_for("suggest", __doc__)
    parser.add_argument(
        "--bot", type=console.level, required=True, metavar="LEVEL", help="acemi, orta or usta"
    )
    parser.add_argument("--seed", type=int, default=0, help="any whole number (default: 0)")
    add_file_argument(parser)
    arguments = parser.parse_args(argv)
    return answer_each(arguments.file, partial(suggest, arguments.bot, arguments.seed))


def suggest(level: str, seed: int, data: dict[str, Any]) -> Answer:
    record = parse_record(data)
    rules, state = record.rules, final_state(record)
    seat = rules.turn(state)
    if seat is None:
        over = rules.result(state).finished
        cause = "the match is over" if over else f"it waits for deals[{len(record.deals)}]"
        raise RecordError(f"no seat is on turn: {cause}")
    return move_to_json(bots.choose(level, rules.view(state, seat), bot_seed(seed)))
