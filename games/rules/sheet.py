"""A table's yazboz: all that places and points follow from, however the cards were played."""

from msgspec import Struct

from games.rules.seats import BySeat
from games.rules.setup import Options


class Sheet(Struct, frozen=True):
    """Where only the end is known, it has totals and no hands."""

    options: Options
    totals: BySeat
    hands: tuple[BySeat, ...] = ()
    burns: BySeat = ()  # empty if nobody burned
    pot: int = 0
    burned_last: frozenset[int] = frozenset()  # the seats that burned in the last hand
    finished: bool = True

    @property
    def burns_by_seat(self) -> BySeat:
        return self.burns or (0,) * len(self.totals)
