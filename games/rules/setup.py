"""What is fixed before the first card is dealt."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rules.seats import ZEROS, BySeat

STARTING_POINTS = 1500
DEFAULT_HANDS = 11
MOST_HANDS = 21


class _Apart(Struct, frozen=True, kw_only=True):
    # Each hand is played as if it were the first (P7). By keyword, so that it comes last.
    apart: bool = False


class Options(_Apart, frozen=True):
    """A game with house rules of its own adds them, with defaults, in its `options_type`."""

    hands: Annotated[int, Meta(ge=1, le=MOST_HANDS)] = DEFAULT_HANDS
    partners: bool = False
    fouls: bool = True


class Setup(Struct, frozen=True):
    first_dealer: int
    options: Options = Options()
    points: BySeat = (STARTING_POINTS,) * 4
    carried: BySeat = ZEROS

    @classmethod
    def of(cls, first_dealer: int, options: Options, points: BySeat) -> "Setup":
        """For as many seats as have `points`, with nothing carried."""
        return cls(first_dealer, options, points, (0,) * len(points))
