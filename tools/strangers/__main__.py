"""Club players that no bot was trained or tuned against. They answer as `suggest` does.

python manage.py arena --game yanik --bot usta --against-program "python -m tools.strangers"
"""

import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

from games.offline.answers import Answer, answer_each
from games.rules.moves import move_to_json
from games.rules.record import RecordError, final_state, parse_record
from tools.strangers import batak, yanik

STYLES: dict[str, tuple[Any, ...]] = {"batak": batak.STYLES, "yanik": yanik.STYLES}


def answer(style: int | None, data: dict[str, Any]) -> Answer:
    record = parse_record(data)
    rules, state = record.rules, final_state(record)
    if (seat := rules.turn(state)) is None or rules.name not in STYLES:
        raise RecordError("the strangers play İhaleli Batak and Yanık, and need a seat on turn")
    styles = STYLES[rules.name]
    player = styles[(seat if style is None else style) % len(styles)]
    return move_to_json(player.choose(rules.view(state, seat)))


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.strangers", description=__doc__)
    parser.add_argument("--style", type=int, choices=range(3), help="(default: by seat, in turn)")
    sys.exit(answer_each("-", partial(answer, parser.parse_args().style)))
