"""The one interface that every game stands behind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from games.rules.cards import Cards
from games.rules.draft import Composed, Draft
from games.rules.moves import Move, parse_move
from games.rules.refusal import Refusal
from games.rules.result import Result
from games.rules.seats import BySeat, Sides
from games.rules.settlement import Awards, ranked_last, settle_partners, settle_solo
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet


class View(Protocol):
    """What every game's view has. `seat` is None for a spectator, whose `hand` is empty."""

    @property
    def game(self) -> str: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def dealer(self) -> int: ...
    @property
    def phase(self) -> str: ...
    @property
    def counts(self) -> BySeat: ...
    @property
    def hand(self) -> Cards: ...
    @property
    def hand_number(self) -> int: ...
    @property
    def options(self) -> Options: ...
    @property
    def result(self) -> Result: ...
    @property
    def awards(self) -> Awards | None: ...


S = TypeVar("S")
V = TypeVar("V", bound=View)


class Game(ABC, Generic[S, V]):
    """A state and a move give a new state, or a `Refusal`.

    Between hands nobody is on turn, the state still shows the hand that ended, and
    `next_deal` says which deck it waits for.
    """

    name: str  # as in the catalogue, addresses and records
    title: str  # the same in every language
    seats: int
    pack: Cards
    state_type: type[S]
    low_wins: bool = False
    options_type: type[Options] = Options
    option_names: tuple[str, ...] = ("hands",)  # those that a table may choose
    casual_options: tuple[str, ...] = ()  # of those, the ones not for points or tournaments
    moves: tuple[type[Move], ...] = ()
    # The moves whose `card` and `meld` all see. Of any other, they learn only its type.
    public_moves: tuple[type[Move], ...] = ()
    statistics: tuple[str, ...] = ()  # the keys of `tally`
    explanations: Mapping[str, str] = {}  # its refusals in English, for the commands
    redeals: bool = False  # whether a void deal is dealt again
    duplicable: bool = False  # whether tables that get the same deals can be compared
    minutes_a_hand: int

    def sides(self, options: Options) -> Sides:
        """The seats that win or lose together, by lowest seat. Alone, each seat is a side."""
        return tuple((seat,) for seat in range(self.seats))

    def side_of(self, options: Options, seat: int) -> tuple[int, ...]:
        return next(side for side in self.sides(options) if seat in side)

    def has_partners(self, options: Options) -> bool:
        return len(self.sides(options)) < self.seats

    def side_total(self, totals: BySeat, side: tuple[int, ...]) -> int:
        return sum(totals[seat] for seat in side)

    def for_practice(self, state: S, bots: frozenset[int]) -> S:
        """A started match without points, in which `bots` have these seats throughout.

        It may change who decides and what they see, but not what is legal or what it scores.
        """
        return state

    def essentials(self, state: S) -> S:
        """Without what is only remembered for the bots, which an older stored state may lack."""
        return state

    def as_first_hand(self, view: V) -> V:
        """What a bot is shown of a hand that is played apart (P7): nothing of the other hands."""
        return view

    def parse_move(self, data: object) -> Move:
        return parse_move(data, self.moves)

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """The match before its first deal."""

    @abstractmethod
    def next_deal(self, state: S) -> tuple[int, int] | None:
        """The (hand, redeal) that is due, both from 0; None in mid-hand and at the end."""

    @abstractmethod
    def deal(self, state: S, deck: Cards) -> S: ...

    @abstractmethod
    def turn(self, state: S) -> int | None:
        """Who decides: the seat whose clock runs, and from whose view a bot chooses."""

    def mover(self, state: S) -> int | None:
        """Whose card is played: the `seat` of the next move, whoever decides it."""
        return self.turn(state)

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What `seat` may know. Needs a dealt hand."""

    @abstractmethod
    def held(self, state: S) -> tuple[Cards, ...]:
        """Every seat's cards. Secret until the match is over."""

    def sheet(self, state: S) -> Sheet:
        """The scores so far. A game gives this, or else both `result` and `awards`."""
        played, options = self.result(state), self.view(state, None).options
        scores = played.totals, played.sheet, played.burns, played.pot
        return Sheet(options, *scores, finished=played.finished)

    def settle(
        self, sheet: Sheet, last: frozenset[int] = frozenset(), out: frozenset[int] = frozenset()
    ) -> Awards | None:
        """None until finished. Seats in `last` rank below the others, and those in `out` lowest."""
        if not sheet.finished:
            return None
        ranking = sheet.totals if self.low_wins else tuple(-total for total in sheet.totals)
        ranking = ranked_last(ranked_last(ranking, last), out)
        if self.has_partners(sheet.options):
            if self.sides(sheet.options) != ((0, 2), (1, 3)):
                raise NotImplementedError(f"{self.name} needs a `settle` for its sides")
            return settle_partners(ranking, sheet.options.hands, sheet.pot)
        burned = [seat in sheet.burned_last for seat in range(self.seats)]
        return settle_solo(ranking, sheet.options.hands, sheet.pot, burned)

    def result(self, state: S) -> Result:
        sheet = self.sheet(state)
        awards = self.settle(sheet)
        return Result.of(sheet.hands, sheet.totals, sheet.burns_by_seat, sheet.pot, awards)

    def awards(
        self, state: S, last: frozenset[int] = frozenset(), out: frozenset[int] = frozenset()
    ) -> Awards | None:
        return self.settle(self.sheet(state), last, out)

    @abstractmethod
    def legal_moves(self, view: V) -> list[Move]:
        """Moves that would be accepted; never empty for the seat on turn."""

    @abstractmethod
    def _advance(self, state: S, move: Move) -> S: ...

    def apply(self, state: S, move: Move) -> S:
        self._check_seat(state, move.seat, self.mover(state))
        return self._advance(state, move)

    def check_turn(self, state: S, seat: int) -> None:
        self._check_seat(state, seat, self.turn(state))

    def _check_seat(self, state: S, seat: int, due: int | None) -> None:
        if due is None:
            raise Refusal("match_over" if self.result(state).finished else "hand_over")
        if seat != due:
            raise Refusal("not_your_turn")

    def compose(self, state: S, draft: Draft, message: dict[str, Any]) -> Composed:
        """The moves and the draft that a message from the seat on turn comes to."""
        return Composed((self.parse_move({**message, "seat": self.mover(state)}),))

    def give_up(self, state: S, draft: Draft) -> tuple[Move, ...]:
        """The moves that a draft comes to when its owner loses the turn."""
        return ()

    def may_claim(self, view: V) -> bool:
        """Whether the viewer is on turn, and can prove that the rest of the hand is theirs."""
        return False

    def claimed_move(self, state: S) -> Move:
        """The next move of a hand that was claimed, for whichever seat is on turn."""
        raise NotImplementedError

    def tally(self, state: S, seat: int) -> dict[str, int]:
        """The counts that a profile adds up, by the names in `statistics`."""
        return {"burns": self.result(state).burns[seat]}

    def ends_turn(self, before: S, after: S) -> bool:
        """Whether the move between these states starts a new turn, and so a new clock."""
        return True

    def is_foul(self, before: S, after: S) -> bool:
        """Whether the move between these states was charged as a foul."""
        return False

    def wants_look(self, state: S) -> bool:
        """Whether the table shows something, such as a whole trick, that takes time to read."""
        return False


AnyGame = Game[Any, Any]
