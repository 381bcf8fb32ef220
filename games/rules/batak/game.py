"""A match of Batak."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.batak.auction import HIGHEST_BID, lowest_open_bid
from games.rules.batak.explanations import EXPLANATIONS
from games.rules.batak.hand import Hand, Line, advance, deal_hand, playable_now, score
from games.rules.batak.view import BatakView
from games.rules.cards import PACK, Cards
from games.rules.game import Game
from games.rules.moves import Bid, Move, Pass, Play, Trump
from games.rules.seats import SEATS, BySeat, after
from games.rules.setup import Setup
from games.rules.sheet import Sheet


class BatakState(Struct, frozen=True):
    setup: Setup
    totals: BySeat
    lines: tuple[Line, ...] = ()
    hand: Hand | None = None


class Batak(Game[BatakState, BatakView]):
    name = "batak"
    title = "İhaleli Batak"
    seats = len(SEATS)
    pack = PACK
    state_type = BatakState
    option_names = ("hands",)
    moves = (Bid, Pass, Trump, Play)
    public_moves = moves
    explanations = EXPLANATIONS
    statistics = ("bids_won", "bids_made")
    duplicable = True
    minutes_a_hand = 4

    def start(self, setup: Setup) -> BatakState:
        return BatakState(setup, totals=setup.carried)

    def next_deal(self, state: BatakState) -> tuple[int, int] | None:
        if self.turn(state) is not None or _finished(state):
            return None
        return len(state.lines), 0

    def deal(self, state: BatakState, deck: Cards) -> BatakState:
        dealer = after(state.setup.first_dealer, len(state.lines))
        return replace(state, hand=deal_hand(deck, dealer))

    def turn(self, state: BatakState) -> int | None:
        return state.hand.turn if state.hand else None

    def held(self, state: BatakState) -> tuple[Cards, ...]:
        return state.hand.held if state.hand else ((),) * 4

    def wants_look(self, state: BatakState) -> bool:
        hand = state.hand
        return bool(hand and hand.tricks and hand.trick and not hand.trick.cards)

    def view(self, state: BatakState, seat: int | None) -> BatakView:
        hand = state.hand
        assert hand
        return BatakView(
            game=self.name,
            seat=seat,
            options=state.setup.options,
            hand_number=len(state.lines) + (hand.phase != "over"),
            dealer=hand.dealer,
            turn=hand.turn,
            phase=hand.phase,
            hand=() if seat is None else hand.held[seat],
            playable=() if seat is None else playable_now(hand, seat),
            counts=tuple(map(len, hand.held)),
            calls=hand.calls,
            contract=hand.contract,
            trump=hand.trump,
            trump_played=hand.trump_played,
            trick=hand.trick,
            tricks=hand.tricks,
            won=hand.won,
            lines=state.lines,
            result=self.result(state),
            awards=self.awards(state),
        )

    def sheet(self, state: BatakState) -> Sheet:
        hands = tuple(line.scores for line in state.lines)
        return Sheet(state.setup.options, state.totals, hands, finished=_finished(state))

    def legal_moves(self, view: BatakView) -> list[Move]:
        seat = view.seat
        if seat is None or seat != view.turn:
            return []
        if view.phase == "auction":
            bids = range(lowest_open_bid(view.calls), HIGHEST_BID + 1)
            return [Pass(seat), *(Bid(seat, tricks) for tricks in bids)]
        if view.phase == "trump":
            return [Trump(seat, "S"), Trump(seat, "H"), Trump(seat, "D"), Trump(seat, "C")]
        return [Play(seat, card) for card in view.playable]

    def tally(self, state: BatakState, seat: int) -> dict[str, int]:
        declared = [line for line in state.lines if line.declarer == seat]
        made = sum(line.won[seat] >= line.bid for line in declared)
        return {"bids_won": len(declared), "bids_made": made}

    def _advance(self, state: BatakState, move: Move) -> BatakState:
        assert state.hand
        hand = advance(state.hand, move)
        if hand.phase != "over":
            return replace(state, hand=hand)
        line = score(hand)
        totals = tuple(state.totals[seat] + line.scores[seat] for seat in SEATS)
        return replace(state, hand=hand, lines=(*state.lines, line), totals=totals)


def _finished(state: BatakState) -> bool:
    return len(state.lines) == state.setup.options.hands


RULES = Batak()
