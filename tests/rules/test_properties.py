"""What holds in every state of both games, over seeded matches of sound, random and bad moves."""

from collections import Counter
from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec
import pytest
from msgspec.structs import replace

from games import bots
from games.bots.yanik.arrange import best_pairs, best_series
from games.rules import GAMES
from games.rules import moves as m
from games.rules.cards import SUITS, in_order, without
from games.rules.record import final_state, parse_record, write_record
from games.rules.refusal import Refusal
from games.rules.seats import SEATS
from games.rules.setup import Options, Setup

MATCHES = 16

# These look inside the states. tests/games has what holds for any game.
pytestmark = pytest.mark.parametrize("game", ["batak", "yanik"])


class Match(NamedTuple):
    setup: Setup
    deals: list
    states: list
    refused: list  # (state, that state as JSON beforehand, move, code)


def near_legal(rng: Random, rules, view) -> m.Move:
    """Any kind of move of either game, mostly with the seat's own cards."""
    seat = view.seat if rng.random() < 0.9 else rng.choice(SEATS)
    card = rng.choice(view.hand if rng.random() < 0.9 else rules.pack)
    some = tuple(rng.sample(view.hand, min(len(view.hand), rng.randint(0, 4))))
    odd = m.Meld(rng.choice(["run", "set", "pair"]), some)
    melds = rng.choice([best_series, best_pairs])(view.hand)[0] or (odd,)
    target = rng.randint(-1, 6)
    return rng.choice(
        [
            m.Bid(seat, rng.randint(3, 14)),
            m.Pass(seat),
            m.Trump(seat, rng.choice(SUITS)),
            m.Play(seat, card),
            m.Draw(seat),
            m.Take(seat),
            m.Open(seat, melds),
            m.Open(seat, (*melds[1:], odd)),
            m.Collect(seat),
            m.LayMeld(seat, melds[0].kind, melds[0].cards),
            m.Layoff(seat, target, card, rng.choice(["low", "high", None])),
            m.Swap(seat, target, card),
            m.Discard(seat, card),
        ]
    )


def some_move(rng: Random, rules, view) -> m.Move:
    luck = rng.random()
    if luck < 0.4:
        return near_legal(rng, rules, view)
    if luck < 0.5:
        return rng.choice(rules.legal_moves(view))
    return bots.choose("orta", view, 0)


def some_deck(rng: Random, pack: tuple) -> tuple:
    deck = rng.sample(pack, len(pack))
    if rng.random() < 0.4:
        # One suit and the jokers come first, for long suits, pairs and swaps.
        deck.sort(key=lambda card: card[1] not in "SK")
    return tuple(deck)


def play(game: str, seed: int) -> Match:
    rng, rules = Random(seed), GAMES[game]
    options = Options(hands=2)
    if game == "yanik":
        options = Options(hands=2, partners=seed % 3 == 0, fouls=seed % 4 != 0)
    carried = tuple(rng.choice([0, 0, 40, 85]) for _ in SEATS)
    match = Match(Setup(seed % 4, options, (1500, 1501, 1600, 1400), carried), [], [], [])
    state: Any = rules.start(match.setup)
    while rules.next_deal(state) is not None:
        deck, moves = some_deck(rng, rules.pack), []
        match.deals.append((deck, moves))
        match.states.append(state := rules.deal(state, deck))
        while (seat := rules.turn(state)) is not None:
            move, before = (
                some_move(rng, rules, rules.view(state, seat)),
                msgspec.json.encode(state),
            )
            try:
                match.states.append(state := rules.apply(state, move))
                moves.append(m.move_to_json(move))
            except Refusal as refusal:
                match.refused.append((state, before, move, refusal.code))
    return match


@cache
def matches(game: str) -> list[Match]:
    return [play(game, seed) for seed in range(MATCHES)]


def states(game: str) -> list:
    return [state for match in matches(game) for state in match.states]


def outside_the_hands(game: str, hand) -> list:
    if game == "batak":
        return [card for trick in (*hand.tricks, hand.trick) if trick for card in trick.cards]
    thrown = [each.card for each in hand.discards if not each.taken]
    return [*hand.stock, *thrown, *(card for meld in hand.melds for card in meld.cards)]


def reshuffled(state, viewer: int | None, rng: Random):
    """The same state, but for the places of the cards that `viewer` cannot know."""
    hand = state.hand
    known = list(getattr(hand, "seen", [()] * 4))
    if viewer is not None:
        known[viewer] = hand.held[viewer]
    hidden = [card for seat in SEATS for card in without(hand.held[seat], known[seat])]
    hidden += getattr(hand, "stock", ())
    rng.shuffle(hidden)
    held = tuple(
        in_order([*known[seat], *(hidden.pop() for _ in hand.held[seat][len(known[seat]) :])])
        for seat in SEATS
    )
    changes: dict[str, Any] = {"held": held}
    if hasattr(hand, "stock"):
        changes["stock"] = tuple(hidden)
        if hand.drawn and hand.turn != viewer and not hand.discards[-1].taken:
            changes["drawn"] = rng.choice(held[hand.turn])
    return replace(state, hand=replace(hand, **changes))


def test_the_matches_reach_every_kind_of_move(game):
    made = {move["type"] for match in matches(game) for _, moves in match.deals for move in moves}
    codes = {code for match in matches(game) for *_, code in match.refused}
    assert {"not_your_turn", "wrong_game", "card_not_held"} <= codes
    if game == "batak":
        assert made == {"bid", "pass", "trump", "play"}
        return
    assert made == {"draw", "take", "open", "collect", "meld", "layoff", "swap", "discard"}
    lines = [line for match in matches(game) for line in match.states[-1].lines]
    assert any(any(line.fouls) for line in lines)
    assert any(line.burned(seat) for line in lines for seat in SEATS)
    assert {"series", "pairs"} <= {opened for line in lines for opened in line.opened}


def test_no_card_appears_or_vanishes(game):
    pack = Counter(GAMES[game].pack)
    for state in states(game):
        held = [card for cards in GAMES[game].held(state) for card in cards]
        assert Counter(held + outside_the_hands(game, state.hand)) == pack


def test_a_refused_move_changes_nothing(game):
    for match in matches(game):
        for state, before, move, code in match.refused:
            with pytest.raises(Refusal, match=code):
                GAMES[game].apply(state, move)
            assert msgspec.json.encode(state) == before


def test_the_seat_on_turn_has_moves_and_all_are_accepted(game):
    rules = GAMES[game]
    for state in states(game):
        for seat in SEATS:
            moves = rules.legal_moves(rules.view(state, seat))
            assert bool(moves) == (seat == rules.turn(state))
            for move in moves:
                assert rules.apply(state, move) != state


def test_a_record_replays_to_the_same_state(game):
    for match in matches(game):
        record = write_record(GAMES[game], match.setup, match.deals, match.states[-1])
        assert record["result"]["finished"]
        assert final_state(parse_record(record)) == match.states[-1]


def test_a_view_holds_no_hidden_card(game):
    rules, rng, moved = GAMES[game], Random(0), 0
    for state in states(game):
        viewer = rng.choice([*SEATS, None])
        other = reshuffled(state, viewer, rng)
        moved += other != state
        assert rules.view(other, viewer) == rules.view(state, viewer)
    assert moved > 0.9 * len(states(game))


def test_a_state_survives_json(game):
    decoder = msgspec.json.Decoder(GAMES[game].state_type)
    for state in states(game):
        assert decoder.decode(msgspec.json.encode(state)) == state
