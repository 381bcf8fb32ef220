"""Recompute each record's commitment, first dealer and decks from its seeds."""

from typing import Any

import msgspec

from games.offline import console
from games.offline.answers import Answer, add_file_argument, answer_each
from games.rules import fairness


def main(argv: list[str]) -> int:
    parser = console.parser_for("verify", __doc__)
    add_file_argument(parser)
    return answer_each(parser.parse_args(argv).file, verify)


def verify(data: dict[str, Any]) -> Answer:
    return {"ok": True, **msgspec.to_builtins(fairness.check(data))}
