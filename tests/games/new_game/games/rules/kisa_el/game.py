from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import PACK, Cards, in_order, without
from games.rules.game import Game
from games.rules.moves import Move, Play
from games.rules.refusal import Refusal
from games.rules.result import Result
from games.rules.seats import BySeat, after, deal_out, put
from games.rules.settlement import Awards
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet

SEATS = 3
DEALT = 4


class Bury(Move, frozen=True):
    card: str


class KisaElOptions(Options, frozen=True):
    dear_last: bool = False


class Hand(Struct, frozen=True):
    dealer: int
    held: tuple[Cards, ...]
    mover: int | None
    phase: str = "bury"
    trick: Cards = ()
    won: BySeat = (0,) * SEATS


class State(Struct, frozen=True):
    first_dealer: int
    options: KisaElOptions
    totals: BySeat
    lines: tuple[BySeat, ...] = ()
    hand: Hand | None = None


class KisaElView(Struct, frozen=True, kw_only=True):
    game: str
    seat: int | None
    options: KisaElOptions
    hand_number: int
    dealer: int
    turn: int | None
    mover: int | None
    phase: str
    hand: Cards
    open_hand: Cards
    counts: BySeat
    trick: Cards
    won: BySeat
    result: Result
    awards: Awards | None


class KisaEl(Game[State, KisaElView]):
    name = "kisa-el"
    title = "Kısa El"
    seats = SEATS
    pack = tuple(card for card in PACK if card[0] in "QKA")
    state_type = State
    low_wins = True
    options_type = KisaElOptions
    option_names = ("hands", "dear_last")
    moves = (Bury, Play)
    public_moves = (Play,)
    statistics = ("clean_hands",)
    explanations = {"out_of_phase": "every seat buries one card, and then the tricks are played"}
    duplicable = True
    minutes_a_hand = 1

    def start(self, setup: Setup) -> State:
        assert isinstance(setup.options, KisaElOptions)
        return State(setup.first_dealer, setup.options, setup.carried)

    def next_deal(self, state: State) -> tuple[int, int] | None:
        waiting = self.mover(state) is None and not self.sheet(state).finished
        return (len(state.lines), 0) if waiting else None

    def deal(self, state: State, deck: Cards) -> State:
        dealer = after(state.first_dealer, len(state.lines), SEATS)
        held, _rest = deal_out(deck, dealer, (DEALT,) * SEATS)
        return replace(state, hand=Hand(dealer, tuple(map(in_order, held)), _next(dealer)))

    def mover(self, state: State) -> int | None:
        return state.hand.mover if state.hand else None

    def turn(self, state: State) -> int | None:
        hand = state.hand
        if hand and hand.phase == "play" and hand.mover == hand.dealer:
            return _next(hand.dealer)
        return self.mover(state)

    def held(self, state: State) -> tuple[Cards, ...]:
        return state.hand.held if state.hand else ((),) * SEATS

    def view(self, state: State, seat: int | None) -> KisaElView:
        hand = state.hand
        assert hand
        return KisaElView(
            game=self.name,
            seat=seat,
            options=state.options,
            hand_number=len(state.lines) + (hand.phase != "over"),
            dealer=hand.dealer,
            turn=self.turn(state),
            mover=hand.mover,
            phase=hand.phase,
            hand=() if seat is None else hand.held[seat],
            open_hand=hand.held[hand.dealer] if hand.phase == "play" else (),
            counts=tuple(map(len, hand.held)),
            trick=hand.trick,
            won=hand.won,
            result=self.result(state),
            awards=self.awards(state),
        )

    def sheet(self, state: State) -> Sheet:
        finished = len(state.lines) == state.options.hands
        return Sheet(state.options, state.totals, state.lines, finished=finished)

    def tally(self, state: State, seat: int) -> dict[str, int]:
        return {"clean_hands": sum(line[seat] == 0 for line in state.lines)}

    def legal_moves(self, view: KisaElView) -> list[Move]:
        if view.mover is None or view.seat != view.turn:
            return []
        kind = Bury if view.phase == "bury" else Play
        cards = view.hand if view.mover == view.seat else view.open_hand
        return [kind(view.mover, card) for card in cards]

    def _advance(self, state: State, move: Move) -> State:
        hand = state.hand
        assert hand
        if not isinstance(move, Bury | Play):
            raise Refusal("wrong_game")
        if isinstance(move, Bury) != (hand.phase == "bury"):
            raise Refusal("out_of_phase")
        held = put(hand.held, move.seat, without(hand.held[move.seat], [move.card]))
        hand = replace(hand, held=held, mover=_next(move.seat))
        if isinstance(move, Bury):
            phase = "play" if move.seat == hand.dealer else "bury"
            return replace(state, hand=replace(hand, phase=phase))
        trick = (*hand.trick, move.card)
        if len(trick) < SEATS:
            return replace(state, hand=replace(hand, trick=trick))
        winner = after(move.seat, 1 + trick.index(in_order(trick)[-1]), SEATS)
        worth = 2 if state.options.dear_last and not any(held) else 1
        won = put(hand.won, winner, hand.won[winner] + worth)
        hand = replace(hand, trick=(), won=won, mover=winner)
        if any(held):
            return replace(state, hand=hand)
        return replace(
            state,
            hand=replace(hand, phase="over", mover=None),
            lines=(*state.lines, won),
            totals=tuple(map(sum, zip(state.totals, won, strict=True))),
        )


def _next(seat: int) -> int:
    return after(seat, 1, SEATS)


RULES = KisaEl()
