"""Puts a reason to `usta`'s move, and a cost to somebody else's."""

from msgspec.structs import replace

from games.bots.advice import Advice, Judgement
from games.bots.yanik.arrange import best_pairs, best_series
from games.bots.yanik.laying import openings, safe_discards, seat_of
from games.bots.yanik.outs import count_outs, live_cards
from games.bots.yanik.usta.bits import neighbours
from games.bots.yanik.usta.encode import BIT
from games.bots.yanik.usta.player import Plan, Turn, best_plan, finishes, plan_to_draw, plan_to_take
from games.rules.cards import JOKER, Card, without
from games.rules.moves import Discard, Draw, LayMeld, Layoff, Move, Open, Swap, Take, cards_named
from games.rules.seats import SEATS, after
from games.rules.yanik.hand import Hand, discardable
from games.rules.yanik.opening import opening_of
from games.rules.yanik.turn import advance
from games.rules.yanik.values import FOUL_COST, LIMIT, value_of
from games.rules.yanik.view import YanikView

# A smaller loss, in points, may be the network's own error, and is not blamed.
LEAST_COST = 2.5


def advise(view: YanikView) -> Advice:
    return _explain(view, best_plan(view))


def judge(view: YanikView, move: Move) -> Judgement:
    if isinstance(move, Discard) and len(view.hand) == 1:
        return Judgement(Advice(move, "last_card"), 0.0)
    best = best_plan(view)
    better = _explain(view, best)
    if move == better.move:
        return Judgement(better, 0.0)
    if isinstance(move, Draw | Take):
        made = plan_to_draw(view) if isinstance(move, Draw) else plan_to_take(view)
        return _blame(better, best.worth - made.worth)
    seat = seat_of(view)
    hand = advance(_known_part(view), move, view.options.fouls)
    if hand.fouls[seat] > view.fouls[seat]:
        if isinstance(move, Discard):
            foul = Advice(better.move, "foul_discard", {"card": move.card})
            return Judgement(foul, FOUL_COST) if best.allowed else Judgement(better, 0.0)
        return Judgement(Advice(better.move, "failed_opening"), FOUL_COST)
    if isinstance(move, Discard):
        return _blame(better, _loss_by_discard(view, best, move.card))
    return _blame(better, best.worth - Turn(_view_of(view, hand)).choices[0]["worth"])


def _blame(better: Advice, loss: float) -> Judgement:
    return Judgement(better, round(float(loss), 1) if loss >= LEAST_COST else 0.0)


def _loss_by_discard(view: YanikView, best: Plan, card: Card) -> float:
    """Against another discard, the loss must show both with and without the draw ahead."""
    turn = Turn(view)
    made = turn.choices[(turn.choices["lay"] == 0) & (turn.choices["card"] == BIT[card])]
    loss = best.worth - made[0]["worth"]
    if loss >= LEAST_COST and isinstance(best.moves[0], Discard):
        return min(loss, loss + turn.correction(best.moves[0].card) - turn.correction(card))
    return loss


def _known_part(view: YanikView) -> Hand:
    """Enough of the hand for the rules to play this seat's lays and discard on it."""
    return Hand(
        dealer=view.dealer,
        carried=view.carried,
        held=tuple(view.hand if seat == view.seat else () for seat in SEATS),
        stock=(),
        turn=view.turn,
        melds=view.melds,
        opened=view.opened,
        opened_this_turn=view.opened_this_turn,
        fouls=view.fouls,
    )


def _view_of(view: YanikView, hand: Hand) -> YanikView:
    return replace(
        view,
        hand=hand.held[seat_of(view)],
        discardable=discardable(hand, seat_of(view)),
        melds=hand.melds,
        opened=hand.opened,
        opened_this_turn=hand.opened_this_turn,
    )


def _explain(view: YanikView, plan: Plan) -> Advice:
    move = plan.moves[0]
    if isinstance(move, Draw | Take):
        return Advice(move, _why_draw_or_take(view, plan), {"card": view.discards[-1].card})
    if isinstance(move, Discard):
        return Advice(move, "last_card") if len(view.hand) == 1 else _explain_discard(view, move)
    if finishes(view, plan):
        on_joker = cards_named(plan.moves[-1]) == (JOKER,)
        return Advice(move, "finish_with_joker" if on_joker else "finish")
    if isinstance(move, Layoff | Swap):
        return Advice(
            move, "lay_off" if isinstance(move, Layoff) else "swap_joker", {"card": move.card}
        )
    assert isinstance(move, Open | LayMeld)
    reason = f"open_{opening_of(move.melds)}" if isinstance(move, Open) else "lay_meld"
    return Advice(move, reason, {"points": value_of(cards_named(move))})


def _why_draw_or_take(view: YanikView, plan: Plan) -> str:
    card = view.discards[-1].card
    melded = len(best_series((*view.hand, card))[1]) <= len(best_series(view.hand)[1])
    if isinstance(plan.moves[0], Draw):
        near = any(neighbours(BIT[card]) & BIT[held] for held in view.hand)
        return "draw_for_better" if melded or near or card == JOKER else "draw_no_use"
    if finishes(view, plan):
        return "take_to_finish"
    if any(card in cards_named(move) for move in plan.moves[:-1]):
        return "take_to_lay"
    return "take_for_meld" if melded else "take_to_improve"


def _explain_discard(view: YanikView, move: Discard) -> Advice:
    seat, card = move.seat, move.card
    kept = without(view.hand, [card])

    def because(reason: str, **params: int | str) -> Advice:
        return Advice(move, reason, {"card": card, **params})

    turn = Turn(view)
    laying = turn.choices[turn.choices["lay"] != 0]
    if any(finishes(view, turn.plan(choice)) for choice in laying[:1]):
        return because("wait_to_finish")
    if view.opened[seat] and len(laying):
        return because("hold_back")
    if not view.opened[seat]:
        if any(openings(view, view.hand)):
            return because("wait_to_open")
        if len(best_series(view.hand)[0]) >= 2:
            return because("over_limit", room=LIMIT - view.carried[seat])
        pairs = len(best_pairs(kept)[0])
        if pairs == 3 and not best_series(kept)[0]:
            return because("keep_pairs", pairs=pairs)
    if view.options.fouls and len(safe_discards(view)) == 1 and turn.plan(turn.choices[0]).allowed:
        return because("only_discard")
    loose, live = best_series(kept)[1], live_cards(view)
    outs = count_outs(loose, live)
    idle = [each for each in loose if count_outs(without(loose, [each]), live) == outs]
    for taken in view.seen[after(seat)]:
        near = neighbours(BIT[taken])
        if not near & BIT[card] and any(near & BIT[each] for each in idle):
            return because("guard_next", taken=taken)
    if outs and view.opened[seat] != "pairs" and len(kept) >= 3:
        return because("keep_outs", outs=outs)
    return because("spare_card")
