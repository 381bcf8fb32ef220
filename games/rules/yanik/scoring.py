"""Penalties, burns and the pot (Y14 to Y16)."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.cards import JOKER
from games.rules.seats import SEATS, ZEROS, BySeat, partner_of
from games.rules.setup import Setup
from games.rules.yanik.hand import Hand
from games.rules.yanik.opening import Opening
from games.rules.yanik.values import FOUL_COST, LIMIT, value_of

POT_THRESHOLD = 1500


class Line(Struct, frozen=True, array_like=True):
    """A scored hand on the yazboz. A score is cards_value × doubling + 10 × fouls."""

    finisher: int | None
    joker_finish: bool
    opened: tuple[Opening | None, ...]
    spared: int | None  # the finisher's partner, who pays nothing
    cards_value: BySeat
    doubling: BySeat
    fouls: BySeat
    scores: BySeat
    reached: BySeat  # the totals before any reset
    carry_on: BySeat  # the totals that the next hand starts from
    apart: bool = False

    def burned(self, seat: int) -> bool:
        return self.reached[seat] > LIMIT and not self.apart


def score(hand: Hand, partners: bool) -> Line:
    finisher = hand.finisher
    joker_finish = finisher is not None and hand.discards[-1].card == JOKER
    pairs_finish = finisher is not None and hand.opened[finisher] == "pairs"
    spared = partner_of(finisher) if partners and finisher is not None else None
    values = tuple(map(value_of, hand.held))
    doubling = tuple(
        1 << ((opening == "pairs") + pairs_finish + joker_finish) for opening in hand.opened
    )
    scores = tuple(
        0 if seat == spared else values[seat] * doubling[seat] + FOUL_COST * hand.fouls[seat]
        for seat in SEATS
    )
    reached = tuple(hand.carried[seat] + scores[seat] for seat in SEATS)
    return Line(
        finisher=finisher,
        joker_finish=joker_finish,
        opened=hand.opened,
        spared=spared,
        cards_value=values,
        doubling=doubling,
        fouls=hand.fouls,
        scores=scores,
        reached=reached,
        carry_on=carried_on(hand.carried, reached),
    )


def score_apart(hand: Hand, partners: bool, totals: BySeat) -> Line:
    """P7: the totals only add up, and a void hand is 0 for all."""
    line = score(hand, partners)
    if not any(hand.opened):
        line = replace(line, cards_value=ZEROS, fouls=ZEROS, scores=ZEROS)
    reached = tuple(total + paid for total, paid in zip(totals, line.scores, strict=True))
    return replace(line, reached=reached, carry_on=reached, apart=True)


def burned_at(reached: BySeat) -> frozenset[int]:
    return frozenset(seat for seat in SEATS if reached[seat] > LIMIT)


def carried_on(carried: BySeat, reached: BySeat) -> BySeat:
    """Y15."""
    restart = max((total for total in reached if total <= LIMIT), default=max(carried))
    return tuple(restart if total > LIMIT else total for total in reached)


def pot_after(pot: int, line: Line, earlier_burns: BySeat, setup: Setup) -> int:
    return pot_fed_by(burned_at(line.reached), pot, earlier_burns, setup)


def pot_fed_by(burned: frozenset[int], pot: int, earlier_burns: BySeat, setup: Setup) -> int:
    """Y16."""
    fed = sum(setup.points[seat] - earlier_burns[seat] > POT_THRESHOLD for seat in burned)
    return min(pot + fed, setup.options.hands)
