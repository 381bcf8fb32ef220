"""What is fixed before the first card is dealt."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rules.seats import ZEROS, BySeat

STARTING_POINTS = 1500
DEFAULT_HANDS = 11
MOST_HANDS = 21


class Options(Struct, frozen=True):
    hands: Annotated[int, Meta(ge=1, le=MOST_HANDS)] = DEFAULT_HANDS
    partners: bool = False
    fouls: bool = True


class Setup(Struct, frozen=True):
    first_dealer: int
    options: Options = Options()
    points: BySeat = (STARTING_POINTS,) * 4
    carried: BySeat = ZEROS
