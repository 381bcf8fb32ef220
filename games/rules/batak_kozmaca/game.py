"""Koz Maça: spades are trump, and each seat says its own tricks."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from games.rules.batak.auction import Call, Calls
from games.rules.batak.explanations import EXPLANATIONS
from games.rules.batak.game import Batak, BatakState
from games.rules.batak.hand import Hand, Line, lead_from
from games.rules.batak.options import BatakOptions, BatakSetup
from games.rules.batak.view import BatakView
from games.rules.cards import Cards
from games.rules.moves import Bid, Move, Pass, Play, Trump
from games.rules.refusal import Refusal
from games.rules.seats import SEATS, BySeat, after
from games.rules.setup import Options

TRUMP = "S"
NIL = 50  # what el almaz wins or loses


class KozMacaOptions(BatakOptions, frozen=True):
    over: Annotated[int, Meta(description="yan batar at 3 or 2 further tricks; 0 for none")] = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.over not in (0, 2, 3):
            raise ValueError("`over`, the further tricks of yan batar, is 3 or 2, or 0 for none")


class KozMacaSetup(BatakSetup, frozen=True):
    options: KozMacaOptions = KozMacaOptions()


class KozMacaState(BatakState, frozen=True):
    setup: KozMacaSetup


class KozMacaView(BatakView, frozen=True, kw_only=True):
    """The calls are made in the phase `auction`. There is never a contract."""

    options: KozMacaOptions

    @property
    def said(self) -> tuple[int | None, ...]:
        """By seat; None until it has spoken."""
        return _said(self.calls)


class KozMaca(Batak):
    name = "batak-kozmaca"
    title = "Koz Maça"
    hands_remembered = 0
    state_type = KozMacaState
    setup_type = KozMacaSetup
    view_type = KozMacaView
    options_type = KozMacaOptions
    option_names = (*Batak.option_names, "over")
    moves = public_moves = (Bid, Play)
    explanations = EXPLANATIONS | {
        "must_call": "there is no pass: each seat first says how many tricks it will take",
        "call_out_of_range": "a seat says from 0, el almaz, to {highest} tricks",
        "called_already": "each seat says its tricks once: the seat must play a card",
        "trump_is_fixed": "spades are always trump",
    }
    statistics = (
        "calls",
        "calls_made",
        "nils",
        "nils_made",
        "hands_scored",
        "tricks",
        "hands_lost",
    )

    def open_bids(self, view: BatakView) -> range:
        return range(self.tricks + 1)

    def legal_moves(self, view: BatakView) -> list[Move]:
        return [move for move in super().legal_moves(view) if not isinstance(move, Pass)]

    def may_claim(self, view: BatakView) -> bool:
        """Not where all those tricks would sink the seat."""
        if not super().may_claim(view):
            return False
        assert isinstance(view, KozMacaView) and view.seat is not None
        tricks = view.won[view.seat] + len(view.hand)
        said = view.said[view.seat] or 0
        return tricks < said or call_score(said, tricks, view.options.over) > 0

    def call_scores(self, options: Options, said: BySeat, won: BySeat) -> BySeat:
        """What each seat writes for a hand."""
        over = options.over if isinstance(options, KozMacaOptions) else KozMacaOptions().over
        return tuple(call_score(*each, over) for each in zip(said, won, strict=True))

    def tally(self, state: BatakState, seat: int) -> dict[str, int]:
        nils = [line for line in state.lines if line.said[seat] == 0]
        return {
            "calls": len(state.lines),
            "calls_made": sum(line.scores[seat] > 0 for line in state.lines),
            "nils": len(nils),
            "nils_made": sum(line.scores[seat] > 0 for line in nils),
        } | self._tally_hands(state, seat)

    def _deal_hand(self, deck: Cards, dealer: int) -> Hand:
        return replace(super()._deal_hand(deck, dealer), trump=TRUMP)

    def _step(self, hand: Hand, move: Move) -> Hand:
        match hand.phase, move:
            case _, Trump():
                raise Refusal("trump_is_fixed")
            case "auction", Bid(seat=seat, tricks=tricks):
                if not 0 <= tricks <= self.tricks:
                    raise Refusal("call_out_of_range", highest=self.tricks)
                called = replace(hand, calls=(*hand.calls, Call(seat, tricks)), turn=after(seat))
                return lead_from(called, after(seat)) if seat == hand.dealer else called
            case "auction", Pass() | Play():
                raise Refusal("must_call")
            case _, Bid() | Pass():
                raise Refusal("called_already")
        return super()._step(hand, move)

    def _line(self, options: Options, hand: Hand) -> Line:
        said = tuple(tricks or 0 for tricks in _said(hand.calls))
        return Line(None, 0, TRUMP, hand.won, self.call_scores(options, said, hand.won), said)


def call_score(said: int, taken: int, over: int) -> int:
    """K2. `over` further tricks are yan batar; 0 plays without it."""
    if said == 0:
        return -NIL if taken else NIL
    further = taken - said
    return -10 * said if further < 0 or 0 < over <= further else 10 * said + further


def _said(calls: Calls) -> tuple[int | None, ...]:
    by_seat = {call.seat: call.tricks for call in calls}
    return tuple(by_seat.get(seat) for seat in SEATS)


RULES = KozMaca()
