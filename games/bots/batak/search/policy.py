"""A small network that rates a card from what its holder may know. It plays every play-out.

A card is described by FEATURES small numbers. Each picks a row of weights for the card's role;
the rows are summed, cut off at zero and weighed into one rating. There are two sets of roles: for a
master's choice, and for an ordinary player's. `games.bots.batak.training` learns the weights.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.search.compiler import compiled, count, highest, lowest
from games.bots.batak.search.rating import rating
from games.bots.batak.search.table import (
    Table,
    cards_above,
    distinct,
    legal_cards,
    play,
    suit_cards,
    takes_lead,
    tricks_left,
)
from games.bots.compiler import aligned

WEIGHTS = Path(__file__).with_name("policy.npz")
KINDS, FEATURES, VALUES, WIDTH = 5, 11, 256, 32
ROLES = 2 * KINDS
PLAIN_LEAD, TRUMP_LEAD, FOLLOWING, TRUMPING, DISCARD = range(KINDS)

EVERYONE = 0b1111
# Gumbel noise: the best rating with it added is a draw by the ratings' softmax.
WHIMS = np.random.RandomState(0).gumbel(size=4096).astype(np.float32)

Network = Any
NETWORK = np.dtype(
    [
        ("rows", np.float32, (ROLES, FEATURES, VALUES, WIDTH)),
        ("output", np.float32, (ROLES, WIDTH)),
    ]
)
Features = tuple[int, ...]


def blank_network(kind: np.dtype[np.void] = NETWORK) -> NDArray[np.void]:
    return aligned(kind)


@cache
def trained_network(path: Path = WEIGHTS, kind: np.dtype[np.void] = NETWORK) -> Network:
    network = blank_network(kind)
    with np.load(path) as weights:
        network["rows"], network["output"] = weights["rows"], weights["output"]
    return network[0]


@cache
def trained_worths() -> NDArray[np.float64]:
    """What a master's suits are worth, in the form of `position.WORTHS`."""
    with np.load(WEIGHTS) as weights:
        return weights["worths"]


@compiled
def top_cards_held(held: int, live: int, depth: int) -> int:
    """One bit for each of a suit's highest live cards: whether it is held."""
    pattern = 0
    for _ in range(depth):
        top = (1 << highest(live | 1)) & live
        pattern = 2 * pattern + (held & top != 0)
        live ^= top
    return pattern


@compiled
def hand_features(table: Table) -> Features:
    """The features that all the cards of the seat on turn share."""
    seat, trumps, left = table.turn, suit_cards(table.trump), tricks_left(table)
    held = table.held[seat]
    out = table.live & ~held
    trump_holders = trickless = masters = voids = singletons = 0
    for step in range(4):
        other = (seat + step) & 3
        trickless = 2 * trickless + (table.won[other] == 0)
        trump_holders = 2 * trump_holders + (table.possible[other] & out & trumps != 0)
        plain = suit_cards(step) & ~trumps
        masters += count((held & plain) >> (highest(out & plain) + 1))
        voids += held & plain == 0
        singletons += count(held & plain) == 1
    top_trumps = top_cards_held(held, table.live & trumps, 4)
    needed = min(max(table.bid - table.won[table.declarer], 0), 7)
    return (
        min(count(held & trumps), 8) * 14 + count(out & trumps),
        (top_trumps * 8 + (trump_holders & 7)) * 2 + table.trump_played,
        (needed * 14 + left) * 2 + (seat == table.declarer),
        trickless * 14 + left,
        (min(masters, 5) * 5 + voids) * 4 + singletons,
    )


@compiled
def _threat(table: Table, card: int, out: int, step: int) -> int:
    """What the seat `step` places on could do to this card, as far as is known."""
    if table.place + step > 3:
        return 0
    possible = table.possible[(table.turn + step) & 3] & out
    led = suit_cards(table.led if table.place else card >> 4)
    may_beat = possible & cards_above(card) != 0
    if possible & led:
        return 1 + may_beat
    if card >> 4 == table.trump:
        return 3 + may_beat
    return 3 + 2 * (possible & suit_cards(table.trump) != 0)


@compiled
def card_features(table: Table, card: int) -> Features:
    seat, suit, higher = table.turn, suit_cards(card >> 4), cards_above(card)
    held = table.held[seat] & suit
    out = table.live & ~table.held[seat]
    equals = count(held & higher & ((out & higher & -(out & higher)) - 1))
    threats = 0
    for step in range(1, 4):
        threats = 6 * threats + _threat(table, card, out, step)
    declarer = (table.declarer - seat) & 3
    winner = (table.winner - seat) & 3
    led_out = min(count(out & suit_cards(table.led)), 7) if table.place else 8
    ruffing = table.place > 0 and card >> 4 != table.led
    return (
        count(out & higher) * 13 + count(out & suit & ~higher),
        (min(count(held & higher), 4) * 6 + min(count(held & ~higher), 5)) * 4 + min(equals, 3),
        threats,
        ((table.place * 4 + declarer) * 4 + winner) * 2 + takes_lead(table, card),
        top_cards_held(held, table.live & suit, 5) * 8 + min(count(held), 7),
        196 + led_out * 6 + min(count(held), 5)
        if ruffing and card >> 4 == table.trump
        else count(held) * 14 + count(out & suit),
    )


@compiled
def seat_players(table: Table, ordinary: int) -> None:
    """`ordinary` has a bit for each seat that plays this hand as an ordinary player would."""
    table.ordinary = ordinary
    table.mood = int(np.random.random() * len(WHIMS))


@compiled
def role_of(table: Table, card: int) -> int:
    return kind_of(table, card) + KINDS * (table.ordinary >> table.turn & 1)


@compiled
def kind_of(table: Table, card: int) -> int:
    if card >> 4 == table.trump:
        return TRUMPING if table.place else TRUMP_LEAD
    if table.place == 0:
        return PLAIN_LEAD
    return FOLLOWING if card >> 4 == table.led else DISCARD


@compiled
def rate(network: Network, table: Table, shared: Features, card: int) -> np.float32:
    return rating(network, role_of(table, card), shared + card_features(table, card))


@compiled
def best_card(network: Network, table: Table) -> int:
    cards = distinct(table, legal_cards(table))
    best, best_rating = lowest(cards), np.float32(-1e9)
    if cards & (cards - 1):
        shared, whimsical = hand_features(table), table.ordinary >> table.turn & 1
        # Options that lead to the same choice meet the same whim, so they compare fairly.
        whims = table.mood + 64 * tricks_left(table)
        while cards:
            rated = rate(network, table, shared, lowest(cards))
            rated += whimsical * WHIMS[(whims + lowest(cards)) & 4095]
            if rated > best_rating:
                best, best_rating = lowest(cards), rated
            cards &= cards - 1
    return best


@compiled
def play_out(network: Network, table: Table) -> None:
    while table.live:
        play(table, best_card(network, table))
