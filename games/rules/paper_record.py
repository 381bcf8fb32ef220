"""The record of a match with real cards, which has `paper` or `totals` in place of `deals`."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from games.rules import RULES_VERSION
from games.rules.game import AnyGame
from games.rules.paper import Impossible, Number, papers, result_of, sheet_of_totals
from games.rules.record import FORMAT, RecordError, final_state, parse_record
from games.rules.result import Result
from games.rules.setup import Setup

FORMS = ("deals", "paper", "totals")


class _Typed(Struct, frozen=True):
    # Each line is parsed only when reached, so that the first fault is the one reported.
    paper: tuple[Any, ...] = ()
    totals: tuple[Number, ...] = ()


def is_on_paper(data: dict[str, Any]) -> bool:
    return "paper" in data or "totals" in data


def result_on_paper(data: dict[str, Any]) -> Result:
    """Raises `RecordError`, with the number of a line that cannot be right as its `deal`."""
    if len(forms := [f"`{form}`" for form in FORMS if form in data]) > 1:
        raise RecordError(f"malformed record: it has {' and '.join(forms)}, and may have only one")
    # All else is as in a record with no deals, and is checked as there.
    record = parse_record({"first_dealer": 0, **data, "deals": []})
    final_state(record)
    rules, paper = record.rules, papers().get(record.game)
    if paper is None:
        raise RecordError(f"malformed record: {record.game} has no paper form")
    try:
        typed = msgspec.convert(data, _Typed)
    except msgspec.ValidationError as error:
        raise RecordError(f"malformed record: {str(error)[:300]}") from None
    try:
        if "totals" in data:
            return result_of(rules, sheet_of_totals(rules, record.options, typed.totals))
        return result_of(rules, list(paper.sheets(record.setup, typed.paper))[-1])
    except Impossible as fault:
        place = "malformed record" if fault.line is None else f"paper[{fault.line}]"
        raise RecordError(f"{place}: {paper.explain(fault)}", fault.line) from None


def write_paper_record(
    rules: AnyGame, setup: Setup, lines: Sequence[object], **more: object
) -> dict[str, Any]:
    record = {
        "format": FORMAT,
        "game": rules.name,
        "rules_version": RULES_VERSION,
        "options": {name: getattr(setup.options, name) for name in rules.option_names},
        "points": setup.points,
        **more,
        "paper": lines,
        "result": result_of(rules, list(papers()[rules.name].sheets(setup, lines))[-1]),
    }
    return dict(msgspec.json.decode(msgspec.json.encode(record)))
