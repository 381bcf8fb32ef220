"""Play each record through the rules, and write its result or its first fault."""

from typing import Any

import msgspec

from games.offline import console
from games.offline.answers import Answer, add_file_argument, answer_each
from games.rules.paper_record import is_on_paper, result_on_paper
from games.rules.record import final_state, parse_record


def main(argv: list[str]) -> int:
    parser = console.parser_for("replay", __doc__)
    add_file_argument(parser)
    return answer_each(parser.parse_args(argv).file, replay)


def replay(data: dict[str, Any]) -> Answer:
    if is_on_paper(data):
        return {"ok": True, **msgspec.to_builtins(result_on_paper(data))}
    record = parse_record(data)
    return {"ok": True, **msgspec.to_builtins(record.rules.result(final_state(record)))}
