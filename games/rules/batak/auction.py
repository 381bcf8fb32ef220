"""The auction (B2, B3)."""

from typing import NamedTuple

from msgspec import Struct

from games.rules.refusal import Refusal
from games.rules.seats import after

LOWEST_BID = 5
HIGHEST_BID = 13
FORCED_BID = 4


class Auction(NamedTuple):
    """What differs from game to game. `forced` is the dealer's bid when all pass."""

    seats: int
    lowest: int
    highest: int
    forced: int


IHALELI = Auction(4, LOWEST_BID, HIGHEST_BID, FORCED_BID)


class Call(Struct, frozen=True, array_like=True):
    """A bid, or a pass when `tricks` is None."""

    seat: int
    tricks: int | None


class Contract(Struct, frozen=True, array_like=True):
    declarer: int
    bid: int


Calls = tuple[Call, ...]


def lowest_open_bid(calls: Calls, auction: Auction = IHALELI) -> int:
    return max((call.tricks + 1 for call in calls if call.tricks), default=auction.lowest)


def check_bid(calls: Calls, tricks: int, auction: Auction = IHALELI) -> None:
    lowest = lowest_open_bid(calls, auction)
    if not lowest <= tricks <= auction.highest:
        raise Refusal("bid_out_of_range", lowest=lowest, highest=auction.highest)


def contract_of(calls: Calls, dealer: int, auction: Auction = IHALELI) -> Contract | None:
    """None while the auction goes on."""
    bids = [Contract(call.seat, call.tricks) for call in calls if call.tricks]
    still_in = auction.seats - (len(calls) - len(bids))
    if not bids:
        return None if still_in else Contract(dealer, auction.forced)
    return bids[-1] if still_in == 1 or bids[-1].bid == auction.highest else None


def next_caller(calls: Calls, auction: Auction = IHALELI) -> int:
    out = {call.seat for call in calls if call.tricks is None}
    following = (after(calls[-1].seat, steps, auction.seats) for steps in range(1, auction.seats))
    return next(seat for seat in following if seat not in out)
