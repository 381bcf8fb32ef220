"""Eşli Batak: two against two, and the declarer's partner lays their hand open."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from games.rules.batak.auction import Auction
from games.rules.batak.explanations import EXPLANATIONS
from games.rules.batak.game import Batak, BatakState
from games.rules.batak.hand import Hand, contract_scores
from games.rules.batak.options import BatakOptions, BatakSetup
from games.rules.batak.view import BatakView
from games.rules.cards import Cards
from games.rules.moves import Move, Play
from games.rules.refusal import Refusal
from games.rules.seats import BySeat, Sides, partner_of
from games.rules.setup import Options, Setup


class EsliOptions(BatakOptions, frozen=True):
    defence: Annotated[int, Meta(description="the tricks that the defence needs: 1 or 2")] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.defence not in (1, 2):
            raise ValueError("`defence`, the tricks that the other side needs, is 1 or 2")


class EsliSetup(BatakSetup, frozen=True):
    options: EsliOptions = EsliOptions()


class EsliState(BatakState, frozen=True):
    setup: EsliSetup
    # The people who play both hands when their partner, a bot, declares (E2).
    stand_ins: tuple[int, ...] = ()


class EsliView(BatakView, frozen=True, kw_only=True):
    options: EsliOptions
    due: int | None  # see `mover`
    open_seat: int | None  # the declarer's partner, once trump is named
    open_hand: Cards
    chooser: int | None  # who then plays both hands of that side: the declarer, or a stand-in
    declarer_hand: Cards  # for a stand-in alone

    @property
    def mover(self) -> int | None:
        return self.due

    def cards_of(self, seat: int) -> Cards | None:
        if seat == self.open_seat:
            return self.open_hand
        if self.chooser == self.seat == self.open_seat == partner_of(seat):
            return self.declarer_hand
        return super().cards_of(seat)


class Esli(Batak):
    name = "batak-esli"
    title = "Eşli Batak"
    hands_remembered = 0
    state_type = EsliState
    setup_type = EsliSetup
    view_type = EsliView
    options_type = EsliOptions
    option_names = (*Batak.option_names, "defence")
    explanations = EXPLANATIONS | {
        "declarer_plays": "the declarer chooses the cards of the open hand",
        "other_hand": "the card is due from this side's other hand, and under that hand's seat",
    }
    auction = Auction(seats=4, lowest=8, highest=13, forced=7)

    def sides(self, options: Options) -> Sides:
        return (0, 2), (1, 3)

    def side_total(self, totals: BySeat, side: tuple[int, ...]) -> int:
        """Both seats write the side's score (E3), so it is not added up."""
        return totals[side[0]]

    def start(self, setup: Setup) -> BatakState:
        if setup.carried[:2] != setup.carried[2:]:
            raise ValueError("partners write the same total, so `carried` must be equal for them")
        return super().start(setup)

    def for_practice(self, state: BatakState, bots: frozenset[int]) -> BatakState:
        return replace(state, stand_ins=tuple(sorted(set(map(partner_of, bots)) - bots)))

    def turn(self, state: BatakState) -> int | None:
        due, chooser = self.mover(state), _chooser(state)
        return chooser if due is not None and chooser in (due, partner_of(due)) else due

    def check_turn(self, state: BatakState, seat: int) -> None:
        if self.mover(state) is not None and _chooser(state) == partner_of(seat):
            raise Refusal("declarer_plays")
        super().check_turn(state, seat)

    def apply(self, state: BatakState, move: Move) -> BatakState:
        hand, due = state.hand, self.mover(state)
        if hand and due is not None and isinstance(move, Play) and _is_declaring(hand, due):
            # Whoever chooses sees both hands, so this gives nothing away.
            other = partner_of(due)
            if move.seat == other or (move.seat == due and move.card in hand.held[other]):
                raise Refusal("other_hand")
        return super().apply(state, move)

    def hand_scores(self, options: Options, declarer: int, bid: int, won: BySeat) -> BySeat:
        defence = options.defence if isinstance(options, EsliOptions) else 1
        return contract_scores(declarer % 2, bid, side_tricks(won), defence) * 2

    def _also_seen(self, state: BatakState, seat: int | None) -> dict[str, Any]:
        assert state.hand
        held, open_seat, chooser = state.hand.held, _open_seat(state.hand), _chooser(state)
        stands_in = seat is not None and seat == open_seat == chooser
        return {
            "due": state.hand.turn,
            "open_seat": open_seat,
            "open_hand": () if open_seat is None else held[open_seat],
            "chooser": chooser,
            "declarer_hand": held[partner_of(seat or 0)] if stands_in else (),
        }


def side_tricks(won: BySeat) -> BySeat:
    """Of seats 0 and 2, then of 1 and 3."""
    return sum(won[0::2]), sum(won[1::2])


def _open_seat(hand: Hand) -> int | None:
    return partner_of(hand.contract.declarer) if hand.contract and hand.trump else None


def _is_declaring(hand: Hand, seat: int) -> bool:
    return _open_seat(hand) in (seat, partner_of(seat))


def _chooser(state: BatakState) -> int | None:
    assert isinstance(state, EsliState)
    open_seat = _open_seat(state.hand) if state.hand else None
    return open_seat if open_seat is None or open_seat in state.stand_ins else partner_of(open_seat)


RULES = Esli()
