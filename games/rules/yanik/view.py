"""What one seat may know of a Yanık match."""

from msgspec import Struct

from games.rules.cards import Card, Cards
from games.rules.moves import Meld
from games.rules.result import Result
from games.rules.seats import BySeat
from games.rules.settlement import Awards
from games.rules.setup import Options
from games.rules.yanik.hand import Phase, Thrown
from games.rules.yanik.opening import Opening
from games.rules.yanik.scoring import Line


class YanikView(Struct, frozen=True, kw_only=True):
    game: str = "yanik"
    seat: int | None
    options: Options
    hand_number: int  # from 1
    redeal: int  # void deals of this hand before this one
    void: bool  # this deal ended with nobody opened
    dealer: int
    turn: int | None
    phase: Phase
    hand: Cards
    drawn: Card | None  # the card that this seat drew or took in its current turn
    discardable: Cards
    counts: BySeat
    stock_count: int
    discards: tuple[Thrown, ...]  # in order; those not taken lie on the table
    seen: tuple[Cards, ...]  # cards that everyone saw go into each hand, and not leave it
    melds: tuple[Meld, ...]
    meld_owners: tuple[int, ...]
    opened: tuple[Opening | None, ...]
    opened_this_turn: bool
    fouls: BySeat  # counts, this hand
    carried: BySeat  # the totals carried into this hand
    lines: tuple[Line, ...]
    result: Result
    awards: Awards | None
