"""The match record: reading it, stepping through it and writing it. See docs/record.md."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from games.rules import GAMES, RULES_VERSION
from games.rules.cards import Cards
from games.rules.game import AnyGame
from games.rules.moves import Move
from games.rules.refusal import Refusal
from games.rules.seats import ZEROS, BySeat
from games.rules.setup import STARTING_POINTS, Options, Setup

FORMAT = 1

T = TypeVar("T")
_Number = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class RecordError(Exception):
    """A malformed record or a refused move, with its place where it has one."""

    def __init__(
        self, cause: str | Refusal, deal: int | None = None, move: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.deal = deal
        self.move = move


class Deal(Struct, frozen=True):
    deck: Cards
    # Parsed only when reached, so that the first fault in order of play is the one reported.
    moves: tuple[Any, ...]


class Record(Struct, frozen=True):
    format: Literal[1]
    game: str
    first_dealer: int
    deals: tuple[Deal, ...]
    options: Options = Options()
    points: BySeat = (STARTING_POINTS,) * len(ZEROS)
    carried: BySeat = ZEROS
    rules_version: _Number = 1

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def setup(self) -> Setup:
        return Setup(self.first_dealer, self.options, self.points, self.carried)


class Step(NamedTuple):
    """The state after a deal (`number` and `move` are None) or after that deal's move."""

    deal: int
    number: int | None
    move: Move | None
    state: Any


def parse_record(data: object) -> Record:
    record = _convert(data, Record)
    if record.game not in GAMES:
        known = " or ".join(GAMES)
        raise RecordError(f"malformed record: `game` is {record.game[:40]!a}, not {known}")
    if record.rules_version != RULES_VERSION:
        raise RecordError(
            f"`rules_version` is {record.rules_version}, "
            f"and this program knows only version {RULES_VERSION} of the rules"
        )
    return replace(record, **asdict(_convert(data, _setup_type(record.game))))


def _convert(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"malformed record: {str(error)[:300]}") from None


@cache
def _setup_type(game: str) -> type[Struct]:
    """The fields of a record whose shape and defaults depend on its game."""
    seats, options = GAMES[game].seats, GAMES[game].options_type
    by_seat = Annotated[tuple[_Number, ...], Meta(min_length=seats, max_length=seats)]
    fields: list[Any] = [
        ("first_dealer", Annotated[int, Meta(ge=0, le=seats - 1)]),
        ("options", options, options()),
        ("points", by_seat, (STARTING_POINTS,) * seats),
        ("carried", by_seat, (0,) * seats),
    ]
    return msgspec.defstruct("Setup", fields)


def steps(record: Record) -> Iterator[Step]:
    """Every state of the match in order. Raises `RecordError` at the first fault."""
    rules, state = record.rules, _start(record)
    for index, deal in enumerate(record.deals):
        if rules.next_deal(state) is None:
            over = rules.result(state).finished
            cause = "is one too many: the match is over" if over else "follows an unfinished deal"
            raise RecordError(f"deals[{index}] {cause}", index)
        _check_pack(deal.deck, rules.pack, index)
        state = rules.deal(state, deal.deck)
        yield Step(index, None, None, state)
        for number, data in enumerate(deal.moves):
            try:
                move = rules.parse_move(data)
                state = rules.apply(state, move)
            except Refusal as refusal:
                raise RecordError(refusal, index, number) from None
            yield Step(index, number, move, state)


def final_state(record: Record) -> Any:
    state = _start(record)
    for step in steps(record):
        state = step.state
    return state


def write_record(
    rules: AnyGame,
    setup: Setup,
    deals: Iterable[tuple[Cards, list[dict[str, Any]]]],
    state: Any,
    **more: object,
) -> dict[str, Any]:
    """A record as a JSON value. `deals` pairs each deck with its moves, already JSON."""
    carried: dict[str, BySeat] = {"carried": setup.carried} if any(setup.carried) else {}
    options = {name: getattr(setup.options, name, None) for name in rules.option_names}
    options["apart"] = setup.options.apart or None
    record = {
        "format": FORMAT,
        "game": rules.name,
        "rules_version": RULES_VERSION,
        "options": {name: value for name, value in options.items() if value is not None},
        "points": setup.points,
        **carried,
        "first_dealer": setup.first_dealer,
        **more,
        "deals": [{"deck": deck, "moves": moves} for deck, moves in deals],
        "result": rules.result(state),
    }
    return dict(msgspec.json.decode(msgspec.json.encode(record)))


def _start(record: Record) -> Any:
    try:
        return record.rules.start(record.setup)
    except ValueError as error:
        raise RecordError(f"malformed record: {error}") from None


def _check_pack(deck: Cards, pack: Cards, index: int) -> None:
    have, want = Counter(deck), Counter(pack)
    if have == want:
        return
    faults = [
        f"{label} {', '.join(ascii(card[:8]) for card in list(cards)[:5])}"
        for label, cards in (("lacks", want - have), ("has too many of", have - want))
        if cards
    ]
    raise RecordError(
        f"deals[{index}].deck is not the pack of {len(pack)} cards: it {' and '.join(faults)}",
        index,
    )
