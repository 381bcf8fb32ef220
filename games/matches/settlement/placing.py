"""The places and points that follow from a sheet, whether it was played here or typed in.

Nobody gains from a seat that they did not play. Every stored result comes from `outcome`, and the
yazboz, the ledger, profiles, standings and cups all read that.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.matches.models import Forfeit
from games.rules.game import AnyGame
from games.rules.settlement import Award, Awards
from games.rules.sheet import Sheet


class Slip(NamedTuple):
    """What a table hands in: its sheet, and who played."""

    rules: AnyGame
    sheet: Sheet
    people: frozenset[int]  # the seats that are not a filler's
    forfeits: Sequence[str]  # by seat: a `Forfeit`, or nothing


def outcome(slip: Slip, *, void: bool = False, put_last: Iterable[int] = ()) -> dict[str, Any]:
    """The fields of a `BaseResult`, under the rulings given. An unfinished sheet is void."""
    last = sorted(set(put_last))
    due = None if void else awards(slip, last)
    return {
        "void": due is None,
        "put_last": last,
        "forfeits": list(slip.forfeits),
        "totals": list(slip.sheet.totals),
        "burns": list(slip.sheet.burns_by_seat),
        "places": [award.place for award in due] if due else None,
        "payouts": [award.points for award in due] if due else None,
    }


def awards(slip: Slip, put_last: Iterable[int] = ()) -> Awards | None:
    """Forfeits rank last, below those whom a ruling put last. None until the last hand ends."""
    rules, sheet = slip.rules, slip.sheet
    out = {seat: side for side in _sides_out(slip) for seat in side}
    played = rules.settle(sheet, frozenset(put_last), frozenset(out))
    if played is None:
        return None

    def official(seat: int, award: Award) -> Award:
        if seat in out:
            award = replace(award, place=rules.seats - len(out[seat]) + 1, shared=False)
        if slip.forfeits[seat]:
            award = replace(award, points=min(award.points, 0), from_pot=0, forfeited=False)
        return award

    return tuple(official(seat, award) for seat, award in enumerate(played))


def gave_up(reasons: Iterable[str]) -> bool:
    """Of one side's `forfeits`: whether it is out for more than never coming."""
    given = set(reasons)
    return "" not in given and bool(given - {Forfeit.NO_SHOW.value})


def _sides_out(slip: Slip) -> list[tuple[int, ...]]:
    """A pair is out only when no person is left to play for it."""
    return [
        side
        for side in slip.rules.sides(slip.sheet.options)
        if any(slip.forfeits[seat] for seat in side)
        and all(slip.forfeits[seat] for seat in slip.people.intersection(side))
    ]
