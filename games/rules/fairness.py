"""Checks a record's deals against its seeds. docs/fairness.md says what that proves."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import Cards
from games.rules.record import RecordError, parse_record, steps
from games.rules.shuffle import ALGORITHM, SEED_PATTERN, Shuffler, commitment_to

MOST_SEEDS = 1000

_Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
_Seed = Annotated[str, Meta(pattern=rf"^{SEED_PATTERN.pattern}\Z")]


class Fairness(Struct, frozen=True):
    algorithm: str
    commitment: _Hash
    secret: _Hash
    seeds: Annotated[tuple[_Seed, ...], Meta(max_length=MOST_SEEDS)]


class Proof(Struct, frozen=True):
    """What was checked. `deals` counts void ones too."""

    commitment: str
    seeds: tuple[str, ...]
    first_dealer: int
    deals: int
    finished: bool


class _Claim(Struct):
    fairness: Fairness


def check(data: dict[str, Any]) -> Proof:
    """Raises `RecordError` at the first thing that the secret and the seeds do not give.

    The moves are replayed too, because they decide which deals are redeals.
    """
    record, fairness = parse_record(data), _parse_fairness(data)
    if commitment_to(fairness.secret) != fairness.commitment:
        raise RecordError("fairness.commitment is not the SHA-256 of fairness.secret")
    shuffler, rules = Shuffler(fairness.secret, fairness.seeds), record.rules
    if (drawn := shuffler.first_dealer(rules.seats)) != record.first_dealer:
        raise RecordError(f"first_dealer is {record.first_dealer}, but the seeds give {drawn}")
    due: tuple[int, int] | None = (0, 0)
    finished = False
    for step in steps(record):
        if step.move is None and due:
            _compare(record.deals[step.deal].deck, shuffler.deck(rules.pack, *due), step.deal)
        due = rules.next_deal(step.state)
        finished = due is None and rules.turn(step.state) is None
    return Proof(fairness.commitment, fairness.seeds, drawn, len(record.deals), finished)


def _parse_fairness(data: dict[str, Any]) -> Fairness:
    if data.get("fairness") is None:
        raise RecordError("the record has no `fairness`, so its deals cannot be checked")
    try:
        fairness = msgspec.convert({"fairness": data["fairness"]}, _Claim).fairness
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"malformed record: {str(error)[:300]}") from None
    if fairness.algorithm != ALGORITHM:
        raise RecordError(f"fairness.algorithm is {fairness.algorithm[:40]!a}, not {ALGORITHM}")
    return fairness


def _compare(dealt: Cards, due: Cards, deal: int) -> None:
    for place, (card, expected) in enumerate(zip(dealt, due, strict=True)):
        if card != expected:
            cause = f"deals[{deal}].deck[{place}] is {card}, but the seeds give {expected}"
            raise RecordError(cause, deal)
