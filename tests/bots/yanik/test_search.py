"""The compiled planner against the rules engine."""

from contextlib import suppress

from games.bots.yanik.arrange import best_pairs, series_arrangements
from games.bots.yanik.outs import live_cards
from games.bots.yanik.usta.player import Turn, finishes
from games.rules.cards import without
from games.rules.moves import LayMeld, Layoff, Open, Swap
from games.rules.refusal import Refusal
from games.rules.seats import SEATS
from tests.bots.yanik.positions import RULES, met_in_play, position, view_of


def laying_states():
    return [state for state in met_in_play() if state.hand.phase == "lay"]


def fewest_cards(state, visited):
    """The smallest hand that the rules let the seat lay down to, by trying every move."""
    view = view_of(state)
    visited.add((view.hand, frozenset(view.melds)))
    pairs = best_pairs(view.hand)[0]
    groups = [melds for melds, _ in series_arrangements(view.hand) if melds] + [pairs, pairs[:4]]
    moves = [move for move in RULES.legal_moves(view) if isinstance(move, Layoff | Swap)]
    if view.opened[view.seat]:
        moves += {LayMeld(view.seat, meld.kind, meld.cards) for melds in groups for meld in melds}
    else:
        moves += [Open(view.seat, melds) for melds in groups]
    fewest = len(view.hand)
    for move in moves:
        with suppress(Refusal):
            laid = RULES.apply(state, move)
            if (
                fewest > 1
                and (laid.hand.held[view.seat], frozenset(laid.hand.melds)) not in visited
            ):
                fewest = min(fewest, fewest_cards(laid, visited))
    return fewest


def test_the_rules_accept_every_plan_and_agree_on_its_outcome():
    kinds = set()
    for state in laying_states()[::2]:
        view = view_of(state)
        turn = Turn(view)
        for choice in turn.choices[:: 1 + len(turn.choices) // 12]:
            plan, ended = turn.plan(choice), state
            for move in plan.moves:
                ended = RULES.apply(ended, move)
                kinds.add(move.melds[0].kind if isinstance(move, Open) else type(move))
            fouled = ended.hand.fouls != state.hand.fouls
            assert fouled == (choice["rank"] < choice["worth"] - 1500)
            assert finishes(view, plan) == (ended.hand.finisher == view.seat)
    assert {"run", "set", "pair", LayMeld, Layoff, Swap} <= kinds


def test_it_misses_no_way_to_lay_more():
    for state in laying_states()[::2]:
        view = view_of(state)
        turn = Turn(view)
        lays = turn.desk.lays[turn.choices["lay"]]
        held = [int(lay["one"]).bit_count() + int(lay["two"]).bit_count() for lay in lays]
        assert min(held + lays["jokers"]) <= fewest_cards(state, set())


def test_the_richest_hand_stays_within_the_scratch_space():
    table = ["run 2H 3H 4H", "run 9S TS JS", "run 9H TH JH", "set 8S 8H 8D", "set 4S 4D 4C"]
    state = position("5S 6S 7S 5H 6H 7H 5D 6D 7D JK JK", table=table)
    turn = Turn(view_of(state))
    assert finishes(view_of(state), turn.best())


def test_the_live_cards_are_those_that_the_seat_has_not_seen():
    for state in met_in_play()[::5]:
        hand = state.hand
        unseen = [without(hand.held[seat], hand.seen[seat]) for seat in SEATS if seat != hand.turn]
        assert sorted(live_cards(view_of(state)).elements()) == sorted(sum(unseen, hand.stock))
