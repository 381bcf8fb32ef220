"""The master: plays the turn that the network values most, after looking one draw ahead."""

from typing import NamedTuple

from msgspec.structs import replace

from games.bots.yanik.laying import seat_of
from games.bots.yanik.usta.encode import CARD, moves_to, scene_of, set_out
from games.bots.yanik.usta.records import Array, Record, new_desk
from games.bots.yanik.usta.search import MOST_TAKES_RUNNING, THROWN_BACK, weigh_draw, weigh_turn
from games.bots.yanik.usta.weights import load_network
from games.rules.cards import Card, without
from games.rules.moves import Discard, Draw, Move, Swap, Take, cards_named
from games.rules.seats import SEATS
from games.rules.yanik.hand import Thrown
from games.rules.yanik.view import YanikView

# The budget: turn endings weighed for this turn, and for each card that a draw could bring.
MOST_ENDINGS = 600
MOST_ENDINGS_AHEAD = 48
# Discards this close to the best, in points, are told apart by the draws that follow them.
CLOSE = 1.5
MOST_CLOSE = 3


class Plan(NamedTuple):
    """The rest of a turn, down to its discard, and its worth in points."""

    moves: list[Move]
    worth: float
    allowed: bool = True  # it is no foul, and does not throw back the card taken


def choose(view: YanikView) -> Move:
    return best_plan(view).moves[0]


def best_plan(view: YanikView) -> Plan:
    if view.phase != "draw":
        return Turn(view).best()
    taking = plan_to_take(view)
    recent = view.discards[-1 - MOST_TAKES_RUNNING : -1]
    stalling = sum(thrown.taken for thrown in recent) == MOST_TAKES_RUNNING
    if finishes(view, taking):
        return taking
    drawing = plan_to_draw(view)
    return taking if taking.allowed and taking.worth > drawing.worth and not stalling else drawing


def finishes(view: YanikView, plan: Plan) -> bool:
    laid = sum(len(cards_named(move)) for move in plan.moves if not isinstance(move, Swap))
    return laid == len(view.hand) + isinstance(plan.moves[0], Take)


def plan_to_draw(view: YanikView) -> Plan:
    return Plan([Draw(seat_of(view))], _weigh_draw(view)[0])


def plan_to_take(view: YanikView) -> Plan:
    seat, thrown = seat_of(view), view.discards[-1]
    taken = replace(
        view,
        phase="lay",
        hand=(*view.hand, thrown.card),
        drawn=thrown.card,
        discards=(*view.discards[:-1], replace(thrown, taken=True)),
    )
    turn = Turn(taken)
    plan = turn.plan(turn.choices[0])
    return plan._replace(moves=[Take(seat), *plan.moves])


class Turn:
    """The ways to play out a turn after its draw, best first."""

    def __init__(self, view: YanikView) -> None:
        self.view, self.desk = view, new_desk()
        set_out(view, self.desk.lays[0])
        found = weigh_turn(scene_of(view), load_network(), self.desk, MOST_ENDINGS)
        choices = self.desk.choices[:found]
        self.choices: Array = choices[(-choices["rank"]).argsort(kind="stable")]

    def plan(self, choice: Record) -> Plan:
        seat = seat_of(self.view)
        moves = [
            *moves_to(self.desk.lays, choice["lay"], seat),
            Discard(seat, CARD[choice["card"]]),
        ]
        return Plan(moves, float(choice["worth"]), choice["rank"] > -THROWN_BACK / 2)

    def best(self) -> Plan:
        best = self.choices[0]
        if best["lay"] or self.view.stock_count < len(SEATS):
            return self.plan(best)
        near = (self.choices["lay"] == 0) & (self.choices["rank"] > best["rank"] - CLOSE)
        close = self.choices[near][:MOST_CLOSE]
        if len(close) > 1:
            best = max(close, key=lambda each: each["rank"] + self.correction(CARD[each["card"]]))
        return self.plan(best)

    def correction(self, card: Card) -> float:
        """By how much the hand kept after this discard is better than the network thinks."""
        view = self.view
        kept = replace(
            view,
            hand=without(view.hand, [card]),
            drawn=None,
            opened_this_turn=False,
            discards=(*view.discards, Thrown(seat_of(view), card)),
        )
        searched, guessed = _weigh_draw(kept)
        return searched - guessed


def _weigh_draw(view: YanikView) -> tuple[float, float]:
    desk = new_desk()
    set_out(view, desk.lays[0])
    return weigh_draw(scene_of(view), load_network(), desk, MOST_ENDINGS_AHEAD)
