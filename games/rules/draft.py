"""Cards that a seat has put down but not yet made a move of."""

from typing import NamedTuple

from msgspec import Struct

from games.rules.cards import Cards
from games.rules.moves import Move
from games.rules.refusal import Refusal


class Group(Struct, frozen=True):
    area: str
    cards: Cards


class Draft(Struct, frozen=True, omit_defaults=True):
    groups: tuple[Group, ...] = ()
    # The group and place of the one card that may still be taken back.
    last: tuple[int, int] | None = None

    @property
    def cards(self) -> Cards:
        return tuple(card for group in self.groups for card in group.cards)


class Composed(NamedTuple):
    """What a player's message comes to. `fault` says why an accepted move costs a foul."""

    moves: tuple[Move, ...] = ()
    draft: Draft = Draft()
    fault: Refusal | None = None
