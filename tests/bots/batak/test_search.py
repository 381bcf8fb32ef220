"""The compiled rules and the sampler, against the rules engine."""

from collections import Counter
from itertools import permutations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from games.bots.batak.counting import Count, plays
from games.bots.batak.position import BIT_OF, WORTHS, bits_of, position_of
from games.bots.batak.search import table as compiled
from games.bots.batak.search.bidding import finish_auction
from games.bots.batak.search.policy import trained_network, trained_worths
from games.bots.batak.search.scoring import score
from games.bots.batak.search.table import blank_table
from games.bots.batak.search.worlds import AFTER_PLAY, deal_worlds, sample_worlds
from games.rules.batak.auction import FORCED_BID, Call, contract_of, lowest_open_bid, next_caller
from games.rules.batak.trick import playable
from games.rules.cards import PACK, SUITS, suit_of
from games.rules.seats import SEATS
from tests.bots.batak.positions import RULES, dealt, hand_states

seeded = settings(derandomize=True, deadline=None, database=None)


def view_on_turn(state):
    return RULES.view(state, RULES.turn(state))


def cards_in(bits):
    return [card for card in PACK if bits >> BIT_OF[card] & 1]


def explains(view, world):
    """Whether the engine would have allowed every card so far, had this been the deal."""
    held, trump_played = [cards_in(int(bits)) for bits in world[:4]], False
    if sorted(card for hand in held for card in hand) != sorted(PACK):
        return False
    if {len(hand) for hand in held} != {13}:
        return False
    for seat, card, before in plays(view):
        if card not in playable(tuple(held[seat]), before, view.trump, trump_played):
            return False
        held[seat].remove(card)
        trump_played |= suit_of(card) == view.trump
    return set(held[view.seat]) == set(view.hand)


def sampled(view, seed=1):
    return sample_worlds(
        trained_network(), WORTHS, trained_worths(), blank_table(), position_of(view), seed
    )


@settings(seeded, max_examples=150)
@given(st.integers(0, 10**9))
def test_compiled_play_agrees_with_the_engine(seed):
    *states, end = [state for state in hand_states(seed) if state.hand.trump]
    first, table = states[0].hand, blank_table()
    table["held"] = [bits_of(held) for held in first.held]
    compiled.begin(table, first.contract.declarer, first.contract.bid, SUITS.index(first.trump))
    for state, (_, card, _) in zip(states, plays(RULES.view(end, 0)), strict=True):
        view, legal = view_on_turn(state), compiled.legal_cards(table)
        assert (table["turn"], legal) == (view.seat, bits_of(view.playable))
        assert not (table["held"] & ~table["possible"]).any()
        count = Count(view)
        lowest = {count.lowest_equal(card, view.playable) for card in view.playable}
        assert compiled.distinct(table, legal) == bits_of(lowest)
        compiled.play(table, BIT_OF[card])
    assert tuple(score(table, seat) for seat in SEATS) == end.lines[0].scores


@settings(seeded, max_examples=200)
@given(st.lists(st.integers(0, 15), min_size=4, max_size=4), st.sampled_from(SEATS))
def test_compiled_auction_agrees_with_the_engine(limits, dealer):
    calls = ()
    while not (contract := contract_of(calls, dealer)):
        seat, bid = next_caller(calls) if calls else (dealer + 1) % 4, lowest_open_bid(calls)
        calls = (*calls, Call(seat, bid if bid <= limits[seat] else None))
    finished = finish_auction(np.array(limits), dealer, 0, dealer, FORCED_BID)
    assert finished == (contract.declarer, contract.bid)


@settings(seeded, max_examples=25)
@given(st.integers(0, 10**9), st.integers(2, 52))
def test_every_sampled_world_explains_the_cards_played(seed, from_end):
    view = view_on_turn(list(hand_states(seed))[-from_end])
    worlds, weights = sampled(view)
    assert abs(weights.sum() - AFTER_PLAY) <= 1
    assert all(explains(view, world) for world in worlds[::4])


@njit
def deal_seeded(table, position, size):
    np.random.seed(1)
    return deal_worlds(table, position, size)


def test_all_the_deals_that_fit_are_dealt_equally_often():
    sizes = []
    for seed in range(8):
        view = view_on_turn(list(hand_states(seed))[-9])
        own = [bits_of(card for s, card, _ in plays(view) if s == seat) for seat in SEATS]
        own[view.seat] |= bits_of(view.hand)
        fitting = set()
        for owners in set(permutations([seat for seat in SEATS if seat != view.seat] * 2)):
            world = list(own)
            for seat, card in zip(owners, Count(view).out, strict=True):
                world[seat] |= bits_of([card])
            if explains(view, world):
                fitting.add(tuple(world))
        worlds = deal_seeded(blank_table(), position_of(view), 400 * len(fitting))
        counts = Counter(map(tuple, worlds[:, :4].tolist()))
        assert set(counts) == fitting
        assert all(310 < count < 490 for count in counts.values())
        sizes.append(len(fitting))
    assert max(sizes) > 10


def test_a_seat_that_did_not_go_higher_is_dealt_nothing_higher():
    hands = "AKQJT 932 32 432", "98 876 AKQJ AKQJ"
    view = dealt(*hands, calls=(5, 0, 0, 0), trump="S", played="9H 6H")
    worlds, _ = sampled(view)
    assert not (worlds[:, 1] & bits_of(["TH", "JH", "QH", "KH", "AH"])).any()


def test_a_high_bidder_is_dealt_long_trumps():
    view = dealt("AKQJT9 A2 A32 32", calls=(8, 0, 0, 0), trump="S", played="AH")
    worlds, weights = sampled(view)
    trumps = [sum(suit_of(card) == "S" for card in cards_in(int(w[0]))) for w in worlds]
    unseen = sum(suit_of(card) == "S" for card in Count(view).out)
    assert np.average(trumps, weights=weights) > unseen / 3 + 1.3
