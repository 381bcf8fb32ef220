"""A match of Yanık."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.rules.apart import first_hand
from games.rules.cards import Cards
from games.rules.draft import Composed, Draft
from games.rules.game import Game
from games.rules.moves import Collect, Discard, Draw, LayMeld, Layoff, Move, Open, Swap, Take
from games.rules.seats import SEATS, ZEROS, BySeat, Sides, after
from games.rules.settlement import Awards
from games.rules.setup import Options, Setup
from games.rules.sheet import Sheet
from games.rules.yanik import areas, care
from games.rules.yanik.explanations import EXPLANATIONS
from games.rules.yanik.hand import Hand, deal_hand, discardable
from games.rules.yanik.melds import layoff_ends, swap_place
from games.rules.yanik.scoring import Line, pot_after, score, score_apart
from games.rules.yanik.turn import advance
from games.rules.yanik.values import LIMIT, YANIK_PACK
from games.rules.yanik.view import YanikView


class YanikState(Struct, frozen=True):
    setup: Setup
    totals: BySeat
    burns: BySeat = ZEROS
    pot: int = 0
    redeals: int = 0
    lines: tuple[Line, ...] = ()
    hand: Hand | None = None


class Yanik(Game[YanikState, YanikView]):
    name = "yanik"
    title = "Yanık"
    seats = len(SEATS)
    pack = YANIK_PACK
    state_type = YanikState
    option_names = ("hands", "partners", "fouls")
    low_wins = True
    moves = (Draw, Take, Open, Collect, LayMeld, Layoff, Swap, Discard)
    # Not `Open`: a failed opening goes back to the hand unseen.
    public_moves = (Layoff, Swap, Discard)
    explanations = EXPLANATIONS
    statistics = ("burns", "hands_scored", "finishes", "openings", "penalties")
    redeals = True
    minutes_a_hand = 6

    def sides(self, options: Options) -> Sides:
        return ((0, 2), (1, 3)) if options.partners else super().sides(options)

    def start(self, setup: Setup) -> YanikState:
        for seat, total in enumerate(setup.carried):
            if total > LIMIT:
                raise ValueError(f"carried[{seat}] is {total}, over the limit of {LIMIT}")
        return YanikState(setup, totals=setup.carried)

    def next_deal(self, state: YanikState) -> tuple[int, int] | None:
        if self.turn(state) is not None or _finished(state):
            return None
        return len(state.lines), state.redeals

    def deal(self, state: YanikState, deck: Cards) -> YanikState:
        dealer = after(state.setup.first_dealer, len(state.lines))
        carried = ZEROS if state.setup.options.apart else state.totals
        return replace(state, hand=deal_hand(deck, dealer, carried))

    def turn(self, state: YanikState) -> int | None:
        return state.hand.turn if state.hand else None

    def held(self, state: YanikState) -> tuple[Cards, ...]:
        return state.hand.held if state.hand else ((),) * 4

    def ends_turn(self, before: YanikState, after: YanikState) -> bool:
        return self.turn(before) != self.turn(after)

    def view(self, state: YanikState, seat: int | None) -> YanikView:
        hand = state.hand
        assert hand
        void = _is_void(hand)
        again = void and not state.setup.options.apart
        return YanikView(
            game=self.name,
            seat=seat,
            options=state.setup.options,
            hand_number=len(state.lines) + (again or hand.phase != "over"),
            redeal=state.redeals - again,
            void=void,
            dealer=hand.dealer,
            turn=hand.turn,
            phase=hand.phase,
            hand=() if seat is None else hand.held[seat],
            drawn=hand.drawn if seat == hand.turn else None,
            discardable=() if seat is None else discardable(hand, seat),
            counts=tuple(map(len, hand.held)),
            stock_count=len(hand.stock),
            discards=hand.discards,
            seen=hand.seen,
            melds=hand.melds,
            meld_owners=hand.meld_owners,
            opened=hand.opened,
            opened_this_turn=hand.opened_this_turn,
            fouls=hand.fouls,
            carried=hand.carried,
            lines=state.lines,
            result=self.result(state),
            awards=self.awards(state),
        )

    def as_first_hand(self, view: YanikView) -> YanikView:
        return first_hand(view)

    def sheet(self, state: YanikState) -> Sheet:
        return Sheet(
            options=state.setup.options,
            totals=state.totals,
            hands=tuple(line.scores for line in state.lines),
            burns=state.burns,
            pot=state.pot,
            burned_last=frozenset(filter(state.lines[-1].burned, SEATS) if state.lines else ()),
            finished=_finished(state),
        )

    def settle(
        self, sheet: Sheet, last: frozenset[int] = frozenset(), out: frozenset[int] = frozenset()
    ) -> Awards | None:
        """Whoever is put last gets no prize either, as after burning in the last hand."""
        return super().settle(replace(sheet, burned_last=sheet.burned_last | last | out), last, out)

    def legal_moves(self, view: YanikView) -> list[Move]:
        """Draws, discards, lay-offs and swaps. Openings and new melds are too many to list."""
        seat = view.seat
        if seat is None or seat != view.turn:
            return []
        if view.phase == "draw":
            return [Draw(seat), Take(seat)]
        discards = [Discard(seat, card) for card in dict.fromkeys(view.discardable)]
        return [*discards, *_additions(view, seat)]

    def compose(self, state: YanikState, draft: Draft, message: dict[str, Any]) -> Composed:
        assert state.hand
        view = self.view(state, self.turn(state))
        composed = areas.compose(view, draft, message)
        if message.get("careful"):
            care.check(state.hand, view, draft, composed)
        return composed

    def tally(self, state: YanikState, seat: int) -> dict[str, int]:
        return super().tally(state, seat) | {
            "hands_scored": len(state.lines),
            "finishes": sum(line.finisher == seat for line in state.lines),
            "openings": sum(bool(line.opened[seat]) for line in state.lines),
            "penalties": sum(line.scores[seat] for line in state.lines),
        }

    def is_foul(self, before: YanikState, after: YanikState) -> bool:
        assert before.hand and after.hand
        return before.hand.fouls != after.hand.fouls

    def give_up(self, state: YanikState, draft: Draft) -> tuple[Move, ...]:
        return areas.give_up(self.view(state, self.turn(state)), draft)

    def _advance(self, state: YanikState, move: Move) -> YanikState:
        assert state.hand
        options = state.setup.options
        hand = advance(state.hand, move, options.fouls)
        if hand.phase != "over":
            return replace(state, hand=hand)
        if options.apart:
            line = score_apart(hand, options.partners, state.totals)
            return replace(state, totals=line.reached, lines=(*state.lines, line), hand=hand)
        if _is_void(hand):
            return replace(state, hand=hand, redeals=state.redeals + 1)
        line = score(hand, options.partners)
        lines = (*state.lines, line)
        return YanikState(
            setup=state.setup,
            totals=line.reached if len(lines) == options.hands else line.carry_on,
            burns=tuple(state.burns[seat] + line.burned(seat) for seat in SEATS),
            pot=pot_after(state.pot, line, state.burns, state.setup),
            lines=lines,
            hand=hand,
        )


def _additions(view: YanikView, seat: int) -> Iterator[Move]:
    if not view.opened[seat]:
        return
    for card in dict.fromkeys(view.hand):
        for index, meld in enumerate(view.melds):
            if len(view.hand) > 1:
                yield from (Layoff(seat, index, card, end) for end in layoff_ends(meld, card))
            if swap_place(meld, card) is not None:
                yield Swap(seat, index, card)


def _is_void(hand: Hand) -> bool:
    return hand.phase == "over" and not any(hand.opened)


def _finished(state: YanikState) -> bool:
    return len(state.lines) == state.setup.options.hands


RULES = Yanik()
