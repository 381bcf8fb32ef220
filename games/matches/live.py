"""All of a running match in one value, so that a move reads one row and a push needs none.

Times are Unix seconds. The value is stored: a new field needs a default.
"""

from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from games.rules import GAMES
from games.rules.draft import Draft
from games.rules.game import AnyGame

S = TypeVar("S")


class Sitter(Struct, omit_defaults=True):
    name: str
    points: int
    user_id: int | None = None
    guest: bool = False
    level: str = ""  # set if a bot plays the seat from the start
    socket: str = ""  # the latest open socket, as "process:number"
    arrived: bool = False
    timeouts: int = 0  # in a row
    covered: bool = False  # a bot keeps the seat for its owner
    unseated: bool = False  # and the owner cannot take it back
    ready: bool = False  # has read the yazboz
    spared: bool = False  # was there to play when bots took the table
    forfeit: str = ""  # a `Forfeit`
    look: str = ""  # the owner's face and colour
    rating: str = ""  # as it was shown at the start
    rating_change: int | None = None

    @property
    def played_by_bot(self) -> bool:
        return bool(self.level) or self.covered


class Happening(Struct, frozen=True, omit_defaults=True):
    """The public side of a move, or a deal. `version` is the table's, just after it."""

    version: int
    type: str
    seat: int | None = None
    by: str = ""
    card: str | None = None
    meld: int | None = None


class Foul(Struct, frozen=True, array_like=True):
    """A move that was charged as a foul, for the yazboz. The rules' state only counts them."""

    hand: int  # from 1
    seat: int
    type: str
    by: str
    card: str | None


class Live(Struct, Generic[S], kw_only=True):
    id: int
    code: str
    game: str
    kind: str
    rated: bool
    turn_seconds: int | None
    deal_set_id: int
    commitment: str
    started_at: float
    sitters: list[Sitter]
    state: S
    status: str = "running"
    # `version` counts what a move must have seen; `revision` counts every change.
    version: int = 0
    revision: int = 0
    deals: int = 0
    moves: int = 0
    turn_moves: int = 0
    # Whether rulings have changed the result, and those in force: a copy of the latest `Result`.
    ruled: bool = False
    void: bool = False
    put_last: tuple[int, ...] = ()
    draft: Draft = Draft()
    recent: tuple[Happening, ...] = ()
    fouls: tuple[Foul, ...] = ()
    moved_at: float = 0
    next_at: float = 0  # of a bot's move or the next deal
    clock_from: float = 0  # outages before this are already in the deadline
    deadline: float | None = None
    timed_out: bool = False  # a bot is finishing this turn
    clock_stopped_at: float | None = None
    attended_at: float = 0  # when a person last did anything here
    bot_seed: int | None = None  # set where the bots must repeat themselves
    claimed_by: int | None = None  # the seat that has said "Gerisi benim" in this hand
    speed: float = 1  # of the pauses, where one person plays alone
    host_id: int | None = None  # at a private table without points
    held: bool = False  # paused by the host, and not for want of players

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def turn(self) -> int | None:
        return None if self.ended else self.rules.turn(self.state)

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def counts(self) -> bool:
        """Whether something rides on the result."""
        return self.rated or self.kind in ("tournament", "daily")

    def as_played_here(self, state: S) -> S:
        """A state of the bare rules, with what a table for practice changes in who decides."""
        if self.rated or self.kind == "tournament":
            return state
        bots = frozenset(seat for seat, sitter in enumerate(self.sitters) if sitter.level)
        return self.rules.for_practice(state, bots)

    def seat_of(self, user_id: int | None) -> int | None:
        owners = [sitter.user_id for sitter in self.sitters]
        return owners.index(user_id) if user_id is not None and user_id in owners else None


AnyLive = Live[Any]

_DECODERS = {
    name: msgspec.json.Decoder(Live[rules.state_type])  # type: ignore[name-defined]
    for name, rules in GAMES.items()
}


def encode(live: AnyLive) -> str:
    return msgspec.json.encode(live).decode()


def decode(game: str, text: str) -> AnyLive:
    return _DECODERS[game].decode(text)
