"""Hands that are played apart (P7)."""

from typing import Any, TypeVar, cast

from msgspec.structs import replace

from games.rules.game import View
from games.rules.result import Result
from games.rules.setup import DEFAULT_HANDS

V = TypeVar("V", bound=View)


def first_hand(view: V) -> V:
    """The same cards at the start of a usual match, for a view that keeps its `lines`."""
    zeros = (0,) * len(view.counts)
    match = {
        "options": replace(view.options, hands=DEFAULT_HANDS, apart=False),
        "result": Result.of((), zeros, zeros, 0, None),
    }
    return cast(V, replace(cast(Any, view), hand_number=1, lines=(), **match))
