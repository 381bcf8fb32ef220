"""The auction (B2, B3)."""

from msgspec import Struct

from games.rules.refusal import Refusal
from games.rules.seats import after

LOWEST_BID = 5
HIGHEST_BID = 13
FORCED_BID = 4


class Call(Struct, frozen=True, array_like=True):
    """A bid, or a pass when `tricks` is None."""

    seat: int
    tricks: int | None


class Contract(Struct, frozen=True, array_like=True):
    declarer: int
    bid: int


Calls = tuple[Call, ...]


def lowest_open_bid(calls: Calls) -> int:
    return max((call.tricks + 1 for call in calls if call.tricks), default=LOWEST_BID)


def check_bid(calls: Calls, tricks: int) -> None:
    lowest = lowest_open_bid(calls)
    if not lowest <= tricks <= HIGHEST_BID:
        raise Refusal("bid_out_of_range", lowest=lowest, highest=HIGHEST_BID)


def contract_of(calls: Calls, dealer: int) -> Contract | None:
    """None while the auction goes on."""
    bids = [Contract(call.seat, call.tricks) for call in calls if call.tricks]
    passes = len(calls) - len(bids)
    if not bids:
        return Contract(dealer, FORCED_BID) if passes == 4 else None
    return bids[-1] if passes == 3 or bids[-1].bid == HIGHEST_BID else None


def next_caller(calls: Calls) -> int:
    out = {call.seat for call in calls if call.tricks is None}
    following = (after(calls[-1].seat, steps) for steps in (1, 2, 3))
    return next(seat for seat in following if seat not in out)
