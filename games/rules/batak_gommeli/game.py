"""Gömmeli Batak: three seats, and a kitty that the declarer takes and buries again."""

from itertools import combinations
from typing import Any

from msgspec.structs import replace

from games.rules.batak.auction import Auction
from games.rules.batak.claim import winning_order
from games.rules.batak.explanations import EXPLANATIONS
from games.rules.batak.game import Batak, BatakState
from games.rules.batak.hand import Hand, lead_from, out_of_phase
from games.rules.batak.view import BatakView
from games.rules.cards import Cards, in_order, without
from games.rules.moves import Bury, Move, Trump
from games.rules.refusal import Refusal
from games.rules.seats import put

KITTY = 4


class GommeliView(BatakView, frozen=True, kw_only=True):
    # Both are empty until the hand is over, but for the declarer once trump is named.
    kitty: Cards
    buried: Cards


class Gommeli(Batak):
    name = "batak-gommeli"
    title = "Gömmeli Batak"
    hands_remembered = 0
    seats = 3
    view_type = GommeliView
    moves = (*Batak.moves, Bury)  # and the burial is not among `public_moves`
    explanations = EXPLANATIONS | {
        "must_bury": "the declarer must bury four cards before any is played",
        "bury_four": "the declarer buries exactly four different cards",
    }
    auction = Auction(seats=3, lowest=8, highest=16, forced=7)
    tricks = 16

    def legal_moves(self, view: BatakView) -> list[Move]:
        if view.phase == "bury" and view.seat is not None and view.seat == view.turn:
            return [Bury(view.seat, cards) for cards in combinations(view.hand, KITTY)]
        return super().legal_moves(view)

    def _winning_order(self, view: BatakView) -> Cards:
        assert isinstance(view, GommeliView)
        return winning_order(view, view.buried)

    def _step(self, hand: Hand, move: Move) -> Hand:
        match hand.phase, move:
            case "trump", Trump(seat=seat, suit=suit):
                held = put(hand.held, seat, in_order(hand.held[seat] + hand.kitty))
                return replace(hand, phase="bury", trump=suit, held=held)
            case "bury", Bury(seat=seat, cards=cards):
                if not len(cards) == len(set(cards)) == KITTY:
                    raise Refusal("bury_four")
                held = put(hand.held, seat, without(hand.held[seat], cards))
                return lead_from(replace(hand, held=held, buried=in_order(cards)), seat)
            case _, Bury():
                raise out_of_phase(hand)
        return super()._step(hand, move)

    def _also_seen(self, state: BatakState, seat: int | None) -> dict[str, Any]:
        hand = state.hand
        assert hand
        has_taken = hand.trump and hand.contract and hand.contract.declarer == seat
        if has_taken or hand.phase == "over":
            return {"kitty": hand.kitty, "buried": hand.buried}
        return {"kitty": (), "buried": ()}


RULES = Gommeli()
