"""The bots of Eşli Batak, Gömmeli and Koz Maça."""

from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games import bots
from games.bots.batak.counting import plays
from games.bots.batak.position import BIT_OF
from games.bots.batak.relatives.position import position_of
from games.bots.batak.relatives.search import table as compiled
from games.bots.batak.relatives.search.worlds import sample_worlds
from games.bots.batak.relatives.training.trainer import watched_hand
from games.bots.batak.relatives.usta import Search
from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.cards import PACK, in_order, suit_of
from games.rules.moves import Bid, Pass, Play, Trump
from games.rules.record import parse_record, steps
from games.rules.setup import Setup
from tests.bots.batak.positions import cards

RELATIVES = ["batak-esli", "batak-gommeli", "batak-kozmaca"]
every_relative = pytest.mark.parametrize("game", RELATIVES)
sound_levels = pytest.mark.parametrize("level", ["orta", "usta"])


@cache
def states(game):
    rules = GAMES[game]
    match = BotMatch(game, ["orta"] * rules.seats, rules.options_type(hands=2), seed=1, number=0)
    match.play()
    return [step.state for step in steps(parse_record(match.record()))]


def turns(game):
    """Each state in which somebody chooses, with that seat's view."""
    rules = GAMES[game]
    for state in states(game):
        if (seat := rules.turn(state)) is not None:
            yield state, rules.view(state, seat)


def dealt(game, *hands, calls, trump=None, played=""):
    """The view of the seat on turn. Seat 0 calls first, and None is a pass."""
    rules = GAMES[game]
    deck = [card for hand in hands for card in cards(hand)]
    setup = Setup.of(rules.seats - 1, rules.options_type(), (0,) * rules.seats)
    state = rules.deal(rules.start(setup), (*deck, *(card for card in PACK if card not in deck)))
    for call in calls:
        seat = rules.turn(state)
        state = rules.apply(state, Pass(seat) if call is None else Bid(seat, call))
    if trump:
        state = rules.apply(state, Trump(rules.turn(state), trump))
    for card in played.split():
        state = rules.apply(state, Play(rules.mover(state), card))
    return rules.view(state, rules.turn(state))


def with_unseen_cards_reshuffled(state, view, random):
    hand = state.hand
    piles = {seat: held for seat, held in enumerate(hand.held) if view.cards_of(seat) is None}
    if hand.kitty and not view.kitty and hand.phase != "bury":
        piles["buried" if hand.buried else "kitty"] = hand.buried or hand.kitty
    unseen = [card for pile in piles.values() for card in pile]
    random.shuffle(unseen)
    piles = {name: in_order([unseen.pop() for _ in pile]) for name, pile in piles.items()}
    held = tuple(piles.pop(seat, own) for seat, own in enumerate(hand.held))
    return replace(state, hand=replace(hand, held=held, **piles))


@every_relative
@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_move_is_legal_and_made_without_peeking(game, level):
    rules, random, changed = GAMES[game], Random(1), 0
    for seed, (state, view) in enumerate(turns(game)):
        other = with_unseen_cards_reshuffled(state, view, random)
        changed += other != state
        move = bots.choose(level, view, seed)
        assert move == bots.choose(level, rules.view(other, view.seat), seed)
        assert rules.apply(state, move) != state
    assert changed > 40


@every_relative
def test_the_hint_is_the_masters_move_and_is_never_blamed(game):
    coach, phases = bots.bots_of(game), set()
    for number, (_, view) in enumerate(turns(game)):
        if view.phase != "play" or number % 3 == 0:
            advice = coach.advise(view, 9)
            assert advice.move == coach.choose("usta", view, 9)
            assert coach.REASONS[advice.reason].format(**advice.params)
            assert coach.judge(view, advice.move, 9).cost == 0
            phases.add(view.phase)
    assert {"auction", "play"} <= phases


@every_relative
def test_the_search_counts_tricks_and_scores_as_the_rules_do(game):
    relative, rules = bots.bots_of(game).BOTS, GAMES[game]
    ends = [rules.view(state, 0) for state in states(game) if state.hand.phase == "over"]
    assert len(ends) == 2
    for view in ends:
        position, table, world = position_of(relative, view), compiled.blank_tables()[0], [0] * 4
        for seat, card, _ in plays(view):
            world[seat] |= 1 << BIT_OF[card]
        contract = position["declarer"], position["bid"], position["trump"]
        compiled.start(table, position, np.array(world), *contract)
        for _, card, _ in plays(view):
            compiled.play(table, BIT_OF[card])
        scores = tuple(compiled.score(table, seat) for seat in range(rules.seats))
        assert scores == view.lines[-1].scores


@every_relative
def test_a_guessed_deal_is_a_whole_pack_with_the_seen_cards_in_their_places(game):
    relative = bots.bots_of(game).BOTS
    for _, view in list(turns(game))[::7]:
        search, position = Search(relative, view, 0), position_of(relative, view)
        worlds, _ = sample_worlds(*search._given, compiled.blank_tables(), position, 8, 1)
        for world in worlds.tolist():
            assert sum(world).bit_count() == sum(hand.bit_count() for hand in world) == 52
            assert all(known & ~world[at] == 0 for at, known in enumerate(position["known"]))


@every_relative
def test_a_hand_for_training_holds_the_whole_pack(game):
    _, world = watched_hand(bots.bots_of(game).BOTS, Random(1))
    assert sum(world).bit_count() == 52


@sound_levels
def test_a_bot_does_not_raise_its_partner_on_an_ordinary_hand(level):
    hands = "AKQJ98 AK A32 32", "32 QJT9 QJT9 QJT", "T76 876 K876 AK9"
    view = dealt("batak-esli", *hands, calls=[9, None])
    assert bots.choose(level, view, 0) == Pass(2)


@sound_levels
def test_a_declarer_buries_no_trump_and_no_ace(level):
    hands = "AKQJ98 A432 A432 32", "7654 KQJT KQJT KQJT", "T32 98765 98765 A98"
    view = dealt("batak-gommeli", *hands, calls=[9, None, None], trump="S")
    buried = bots.choose(level, view, 0).cards
    assert len(buried) == 4 and not any(suit_of(card) == "S" or "A" in card for card in buried)


@sound_levels
def test_el_almaz_sheds_its_highest_card_that_loses(level):
    hands = "AKQ AT9 AKQ AKQJ", "2 K432 5432 5432"
    view = dealt("batak-kozmaca", *hands, calls=[8, 0, 2, 2], played="AH")
    assert bots.choose(level, view, 0) == Play(1, "KH")
