"""What one seat may know of a Batak match."""

from msgspec import Struct
from msgspec.structs import force_setattr

from games.rules.batak.auction import Calls, Contract
from games.rules.batak.hand import Line, Phase
from games.rules.batak.trick import Trick
from games.rules.cards import Cards
from games.rules.result import Result
from games.rules.seats import BySeat
from games.rules.settlement import Awards
from games.rules.setup import Options


class BatakView(Struct, frozen=True, kw_only=True):
    game: str = ""
    seat: int | None
    options: Options
    hand_number: int  # from 1
    dealer: int
    turn: int | None
    phase: Phase
    hand: Cards
    playable: Cards  # of the `mover`, for the seat on turn
    counts: BySeat
    calls: Calls
    contract: Contract | None
    trump: str | None
    trump_played: bool
    trick: Trick | None  # the one being played; it may have no card yet
    tricks: tuple[Trick, ...]  # this hand's whole tricks
    won: BySeat
    lines: tuple[Line, ...]
    # The cards of the latest `lines` as all saw them played, the last hand first: "ASKS2S…".
    past: tuple[str, ...] = ()
    result: Result
    awards: Awards | None

    def __post_init__(self) -> None:
        # Released calls leave `game` out. A relative that did would get İhaleli Batak's bots.
        if not self.game:
            if type(self) is not BatakView:
                raise TypeError(f"{type(self).__name__} needs its `game`")
            force_setattr(self, "game", "batak")

    @property
    def mover(self) -> int | None:
        """Whose card or call is due. `turn` is who chooses it."""
        return self.turn

    def cards_of(self, seat: int) -> Cards | None:
        """What that seat holds, or None if the viewer may not know."""
        return self.hand if seat == self.seat else None
