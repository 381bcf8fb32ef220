"""What holds in every state of every game, over seeded matches of sound, random and bad moves."""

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
from games.rules.setup import Setup

MATCHES = 8
YANIK_MATCHES = 16
HOUSE_RULES = {
    "partners": (True, False, False),
    "fouls": (False, True, True, True),
    "target": (None, 51, None),
    "defence": (1, 2),
    "over": (3, 2, 0),
}

# These look inside the states. tests/games has what holds for a game of any shape.
pytestmark = pytest.mark.parametrize("game", GAMES)


class Match(NamedTuple):
    setup: Setup
    deals: list
    states: list
    refused: list  # (state, that state as JSON beforehand, move, code)


def near_legal(rng: Random, rules, view) -> m.Move:
    """Any kind of move of any game, mostly with the seat's own cards."""
    seat = getattr(view, "mover", view.seat) if rng.random() < 0.9 else rng.choice(SEATS)
    card = rng.choice(view.hand if view.hand and rng.random() < 0.9 else rules.pack)
    some = tuple(rng.sample(view.hand, min(len(view.hand), rng.randint(0, 4))))
    odd = m.Meld(rng.choice(["run", "set", "pair"]), some)
    melds = rng.choice([best_series, best_pairs])(view.hand)[0] or (odd,)
    target = rng.randint(-1, 6)
    return rng.choice(
        [
            m.Bid(seat, rng.randint(3, 14)),
            m.Pass(seat),
            m.Trump(seat, rng.choice(SUITS)),
            m.Bury(seat, some),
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
    own = {name: HOUSE_RULES[name] for name in rules.option_names if name != "hands"}
    options = rules.options_type(2, **{name: each[seed % len(each)] for name, each in own.items()})
    carried = tuple(rng.choice([0, 0, 40, 85]) for _ in range(rules.seats))
    if game == "batak-esli":
        carried = carried[:2] * 2
    points = (1500, 1501, 1600, 1400)[: rules.seats]
    match = Match(Setup(seed % rules.seats, options, points, carried), [], [], [])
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
    return [play(game, seed) for seed in range(YANIK_MATCHES if game == "yanik" else MATCHES)]


def states(game: str) -> list:
    return [state for match in matches(game) for state in match.states]


def outside_the_hands(game: str, hand) -> list:
    if game != "yanik":
        played = [card for trick in (*hand.tricks, hand.trick) if trick for card in trick.cards]
        return [*played, *(hand.buried if hand.trump else hand.kitty)]
    thrown = [each.card for each in hand.discards if not each.taken]
    return [*hand.stock, *thrown, *(card for meld in hand.melds for card in meld.cards)]


def hidden_pile(game: str, hand, viewer: int | None) -> str:
    """The field with the cards that are in no hand and that `viewer` cannot know, if any."""
    if game == "yanik":
        return "stock"
    if not hand.trump:
        return "kitty"
    knows = hand.phase == "over" or (hand.contract and hand.contract.declarer == viewer)
    return "" if knows else "buried"


def reshuffled(game: str, state, viewer: int | None, rng: Random):
    """The same state, but for the places of the cards that `viewer` cannot know."""
    hand, seats = state.hand, range(GAMES[game].seats)
    known = list(getattr(hand, "seen", [()] * len(seats)))
    if viewer is not None:
        known[viewer] = hand.held[viewer]
    if game == "batak-esli" and hand.trump:
        laid_open = (hand.contract.declarer + 2) % 4
        known[laid_open] = hand.held[laid_open]
    pile = hidden_pile(game, hand, viewer)
    hidden = [card for seat in seats for card in without(hand.held[seat], known[seat])]
    hidden += getattr(hand, pile, ())
    rng.shuffle(hidden)
    held = tuple(
        in_order([*known[seat], *(hidden.pop() for _ in hand.held[seat][len(known[seat]) :])])
        for seat in seats
    )
    changes: dict[str, Any] = {"held": held} | ({pile: tuple(hidden)} if pile else {})
    if pile == "buried":
        changes["kitty"] = tuple(rng.sample(GAMES[game].pack, len(hand.kitty)))
    if pile == "stock" and hand.drawn and hand.turn != viewer and not hand.discards[-1].taken:
        changes["drawn"] = rng.choice(held[hand.turn])
    return replace(state, hand=replace(hand, **changes))


def test_the_matches_reach_every_kind_of_move(game):
    made = {move["type"] for match in matches(game) for _, moves in match.deals for move in moves}
    codes = {code for match in matches(game) for *_, code in match.refused}
    assert {"not_your_turn", "wrong_game", "card_not_held"} <= codes
    assert made == set(map(m.type_of, GAMES[game].moves))
    if game != "yanik":
        return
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
        for seat in range(rules.seats):
            moves = rules.legal_moves(rules.view(state, seat))
            assert bool(moves) == (seat == rules.turn(state))
            # There are thousands of burials.
            for move in moves[:: 1 + len(moves) // 200]:
                assert rules.apply(state, move) != state


def test_a_record_replays_to_the_same_state(game):
    for match in matches(game):
        record = write_record(GAMES[game], match.setup, match.deals, match.states[-1])
        assert record["result"]["finished"]
        assert final_state(parse_record(record)) == match.states[-1]


def test_a_view_holds_no_hidden_card(game):
    rules, rng, moved = GAMES[game], Random(0), 0
    for state in states(game):
        viewer = rng.choice([*range(rules.seats), None])
        other = reshuffled(game, state, viewer, rng)
        moved += other != state
        assert rules.view(other, viewer) == rules.view(state, viewer)
    assert moved > 0.9 * len(states(game))


def test_a_state_survives_json(game):
    decoder = msgspec.json.Decoder(GAMES[game].state_type)
    for state in states(game):
        assert decoder.decode(msgspec.json.encode(state)) == state
