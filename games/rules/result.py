"""The standing of a match, as the record states it."""

from msgspec import Struct

from games.rules.seats import BySeat
from games.rules.settlement import Awards


class Result(Struct, frozen=True):
    finished: bool
    sheet: tuple[BySeat, ...]
    totals: BySeat
    burns: BySeat
    pot: int
    places: BySeat | None
    payouts: BySeat | None

    @classmethod
    def of(
        cls,
        sheet: tuple[BySeat, ...],
        totals: BySeat,
        burns: BySeat,
        pot: int,
        awards: Awards | None,
    ) -> "Result":
        if awards is None:
            return cls(False, sheet, totals, burns, pot, None, None)
        places = tuple(award.place for award in awards)
        return cls(True, sheet, totals, burns, pot, places, tuple(a.points for a in awards))
