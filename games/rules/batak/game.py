"""A match of İhaleli Batak. A relative overrides what it does differently."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.rules.apart import first_hand
from games.rules.batak.auction import IHALELI, lowest_open_bid
from games.rules.batak.claim import winning_order
from games.rules.batak.explanations import EXPLANATIONS
from games.rules.batak.hand import Hand, Line, advance, contract_scores, deal_hand, playable_now
from games.rules.batak.options import BatakOptions, BatakSetup, target_of
from games.rules.batak.view import BatakView
from games.rules.cards import PACK, Cards
from games.rules.game import Game
from games.rules.moves import Bid, Move, Pass, Play, Trump
from games.rules.seats import SEATS, BySeat, after
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet

# The statistics that every relative has.
OF_HANDS = ("hands_scored", "tricks", "hands_lost")


class BatakState(Struct, frozen=True):
    setup: BatakSetup
    totals: BySeat
    lines: tuple[Line, ...] = ()
    hand: Hand | None = None
    past: tuple[str, ...] = ()


class Batak(Game[BatakState, BatakView]):
    name = "batak"
    title = "İhaleli Batak"
    seats = len(SEATS)
    pack = PACK
    state_type: type[BatakState] = BatakState
    setup_type: type[BatakSetup] = BatakSetup
    view_type: type[BatakView] = BatakView
    options_type: type[BatakOptions] = BatakOptions
    option_names: tuple[str, ...] = ("hands", "target")
    casual_options = ("target",)
    moves: tuple[type[Move], ...] = (Bid, Pass, Trump, Play)
    public_moves: tuple[type[Move], ...] = moves
    explanations = EXPLANATIONS
    statistics: tuple[str, ...] = ("bids_won", "bids_made", *OF_HANDS)
    duplicable = True
    minutes_a_hand = 4
    auction = IHALELI
    tricks = 13  # in a hand, and so the cards that a seat is dealt
    hands_remembered = 2  # in a view's `past`

    def start(self, setup: Setup) -> BatakState:
        # The state is stored, and has to read back equal: so its parts get this game's types.
        options = self.options_type(**asdict(setup.options))
        own = self.setup_type(setup.first_dealer, options, setup.points, setup.carried)
        return self.state_type(own, totals=setup.carried)

    def is_over(self, options: Options, hands: int, totals: BySeat) -> bool:
        """Whether the match has ended, with these totals after so many scored hands (B10)."""
        target = target_of(options)
        return hands >= options.hands or bool(hands and target and max(totals) >= target)

    def next_deal(self, state: BatakState) -> tuple[int, int] | None:
        if self.mover(state) is not None or self._finished(state):
            return None
        return len(state.lines), 0

    def deal(self, state: BatakState, deck: Cards) -> BatakState:
        dealer = after(state.setup.first_dealer, len(state.lines), self.seats)
        return replace(state, hand=self._deal_hand(deck, dealer))

    def mover(self, state: BatakState) -> int | None:
        return state.hand.turn if state.hand else None

    def turn(self, state: BatakState) -> int | None:
        return self.mover(state)

    def held(self, state: BatakState) -> tuple[Cards, ...]:
        return state.hand.held if state.hand else ((),) * self.seats

    def wants_look(self, state: BatakState) -> bool:
        hand = state.hand
        return bool(hand and hand.tricks and hand.trick and not hand.trick.cards)

    def view(self, state: BatakState, seat: int | None) -> BatakView:
        hand, turn = state.hand, self.turn(state)
        assert hand
        return self.view_type(
            game=self.name,
            seat=seat,
            options=state.setup.options,
            hand_number=len(state.lines) + (hand.phase != "over"),
            dealer=hand.dealer,
            turn=turn,
            phase=hand.phase,
            hand=() if seat is None else hand.held[seat],
            playable=playable_now(hand, hand.turn)
            if hand.turn is not None and seat == turn
            else (),
            counts=tuple(map(len, hand.held)),
            calls=hand.calls,
            contract=hand.contract,
            trump=hand.trump,
            trump_played=hand.trump_played,
            trick=hand.trick,
            tricks=hand.tricks,
            won=hand.won,
            lines=state.lines,
            past=state.past,
            result=self.result(state),
            awards=self.awards(state),
            **self._also_seen(state, seat),
        )

    def as_first_hand(self, view: BatakView) -> BatakView:
        return replace(first_hand(view), past=())

    def essentials(self, state: BatakState) -> BatakState:
        return replace(state, past=())

    def sheet(self, state: BatakState) -> Sheet:
        hands = tuple(line.scores for line in state.lines)
        return Sheet(state.setup.options, state.totals, hands, finished=self._finished(state))

    def open_bids(self, view: BatakView) -> range:
        return range(lowest_open_bid(view.calls, self.auction), self.auction.highest + 1)

    def legal_moves(self, view: BatakView) -> list[Move]:
        seat = view.mover
        if seat is None or view.seat != view.turn:
            return []
        if view.phase == "auction":
            return [Pass(seat), *(Bid(seat, tricks) for tricks in self.open_bids(view))]
        if view.phase == "trump":
            return [Trump(seat, "S"), Trump(seat, "H"), Trump(seat, "D"), Trump(seat, "C")]
        return [Play(seat, card) for card in view.playable]

    def may_claim(self, view: BatakView) -> bool:
        return len(self._winning_order(view)) > 1

    def claimed_move(self, state: BatakState) -> Move:
        view = self.view(state, self.turn(state))
        assert view.mover is not None
        return Play(view.mover, (self._winning_order(view) or view.playable)[0])

    def _winning_order(self, view: BatakView) -> Cards:
        return winning_order(view)

    def hand_scores(self, options: Options, declarer: int, bid: int, won: BySeat) -> BySeat:
        """What each seat writes for a hand with a contract. `won` is by seat."""
        return contract_scores(declarer, bid, won)

    def tally(self, state: BatakState, seat: int) -> dict[str, int]:
        declared = [line for line in state.lines if line.declarer == seat]
        made = sum(line.scores[seat] > 0 for line in declared)
        return {"bids_won": len(declared), "bids_made": made} | self._tally_hands(state, seat)

    def _tally_hands(self, state: BatakState, seat: int) -> dict[str, int]:
        return {
            "hands_scored": len(state.lines),
            "tricks": sum(line.won[seat] for line in state.lines),
            "hands_lost": sum(line.scores[seat] < 0 for line in state.lines),
        }

    def _advance(self, state: BatakState, move: Move) -> BatakState:
        assert state.hand
        hand = self._step(state.hand, move)
        if hand.phase != "over":
            return replace(state, hand=hand)
        line = self._line(state.setup.options, hand)
        totals = tuple(map(sum, zip(state.totals, line.scores, strict=True)))
        played = "".join(card for trick in hand.tricks for card in trick.cards)
        past = (played, *state.past)[: self.hands_remembered]
        return replace(state, hand=hand, lines=(*state.lines, line), totals=totals, past=past)

    def _finished(self, state: BatakState) -> bool:
        return self.is_over(state.setup.options, len(state.lines), state.totals)

    def _deal_hand(self, deck: Cards, dealer: int) -> Hand:
        return deal_hand(deck, dealer, self.seats, self.tricks)

    def _step(self, hand: Hand, move: Move) -> Hand:
        return advance(hand, move, self.auction)

    def _line(self, options: Options, hand: Hand) -> Line:
        assert hand.contract and hand.trump
        declarer, bid = hand.contract.declarer, hand.contract.bid
        scores = self.hand_scores(options, declarer, bid, hand.won)
        return Line(declarer, bid, hand.trump, hand.won, scores)

    def _also_seen(self, state: BatakState, seat: int | None) -> dict[str, Any]:
        """The fields that `view_type` adds."""
        return {}


RULES = Batak()
