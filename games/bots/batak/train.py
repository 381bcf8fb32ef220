"""Learns the weights of `search/policy.py` by self-play: python -m games.bots.batak.train

At each choice of a hand every card is played out, and the network is moved towards the cards
that scored better (a policy gradient over all actions, with Adam).
"""

import math
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from games.bots.batak.position import WORTHS
from games.bots.batak.search import policy
from games.bots.batak.search.bidding import Worths, best_trump, finish_auction, noisy_limit
from games.bots.batak.search.compiler import compiled, count, lowest
from games.bots.batak.search.policy import FEATURES, WIDTH, Network
from games.bots.batak.search.scoring import margin
from games.bots.batak.search.table import TABLE, Table, begin, distinct, legal_cards, play
from games.rules.batak.auction import FORCED_BID

HANDS_A_STEP = 128
LEARNING_RATE = 0.01
# The worth of variety, in points. It keeps near-equal cards near-equally likely.
ENTROPY = 0.03


@compiled
def deal_and_bid(table: Table, worths: Worths) -> None:
    limits = np.zeros(4, np.int64)
    table.held[:] = 0
    for place, card in enumerate(np.random.permutation(52)):
        table.held[place & 3] |= 1 << (card // 13 * 16 + card % 13)
    for seat in range(4):
        limits[seat] = noisy_limit(worths, table.held[seat])
    declarer, bid = finish_auction(limits, 0, 0, 0, FORCED_BID)
    begin(table, declarer, bid, best_trump(worths, table.held[declarer])[0])


@compiled
def _add_gradient(
    network: Network, gradient: Network, table: Table, card: int, slope: float
) -> None:
    role = policy.role_of(table, card)
    features = policy.hand_features(table) + policy.card_features(table, card)
    for unit in range(WIDTH):
        activation = policy.activation(network, role, features, unit)
        if activation > 0:
            gradient.output[role, unit] += slope * activation
            for feature in range(FEATURES):
                gradient.rows[role, feature, features[feature], unit] += (
                    slope * network.output[role, unit]
                )


@compiled
def _learn_from_choice(network: Network, gradient: Network, tables: NDArray[np.void]) -> int:
    """Adds this choice's gradient, and returns a card drawn by the network's own chances."""
    table, trial = tables[0], tables[1]
    rest = distinct(table, legal_cards(table))
    size = count(rest)
    if size == 1:
        return lowest(rest)
    cards, ratings, gains = np.empty(size, np.int64), np.empty(size), np.empty(size)
    shared = policy.hand_features(table)
    for index in range(size):
        cards[index] = lowest(rest)
        rest &= rest - 1
        ratings[index] = policy.rate(network, table, shared, cards[index])
        tables[1] = table
        play(trial, cards[index])
        policy.play_out(network, trial)
        gains[index] = margin(trial, table.turn) - ENTROPY * ratings[index]
    chances = np.exp(ratings - ratings.max())
    chances /= chances.sum()
    mean = (chances * gains).sum()
    for index in range(size):
        slope = chances[index] * (gains[index] - mean)
        _add_gradient(network, gradient, table, cards[index], slope)
    return cards[min(np.searchsorted(np.cumsum(chances), np.random.random()), size - 1)]


@compiled
def _self_play(network: Network, gradient: Network, worths: Worths, seed: int) -> None:
    np.random.seed(seed)
    tables = np.zeros(2, TABLE)
    table = tables[0]
    for _ in range(HANDS_A_STEP):
        deal_and_bid(table, worths)
        while table.live:
            play(table, _learn_from_choice(network, gradient, tables))


def train(steps: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    network, gradient = policy.blank_network(), policy.blank_network()
    weights, slopes = network.view(np.float32), gradient.view(np.float32)
    weights[:] = random.normal(0, 0.1, weights.size)
    # The floor keeps the running means away from denormal numbers, which are slow.
    floor = np.float32(1e-12)
    momentum, energy = np.zeros_like(weights), np.zeros_like(weights)
    used = np.zeros(weights.size, bool)
    for step in trange(1, steps + 1, unit="step"):
        slopes[:] = 0
        _self_play(network[0], gradient[0], WORTHS, random.integers(2**32))
        used |= slopes != 0
        momentum += 0.1 * (slopes - momentum + floor)
        energy += 0.002 * (slopes * slopes - energy + floor)
        rate = LEARNING_RATE * (1 - step / (steps + 1)) * math.sqrt(1 - 0.998**step)
        weights += rate * momentum / (np.sqrt(energy) + 0.01)
    weights[~used] = 0
    return network[0]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=7000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=policy.WEIGHTS)
    arguments = parser.parse_args()
    network = train(arguments.steps, arguments.seed)
    np.savez_compressed(
        arguments.output, rows=network["rows"].astype(np.float16), output=network["output"]
    )


if __name__ == "__main__":
    main()
