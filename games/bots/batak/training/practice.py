"""The compiled lessons. Each adds to `gradient` the direction in which the weights should move."""

import numpy as np
from numpy.typing import NDArray

from games.bots.batak.search import policy
from games.bots.batak.search.bidding import Worths, best_trump, finish_auction, noisy_limit
from games.bots.batak.search.compiler import compiled, count, highest, lowest
from games.bots.batak.search.policy import EVERYONE, WIDTH, Features, Network
from games.bots.batak.search.scoring import margin
from games.bots.batak.search.table import TABLE, Table, begin, distinct, legal_cards, play
from games.bots.batak.search.worlds import Integers, Weights, start
from games.rules.batak.auction import FORCED_BID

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
def _choices(network: Network, table: Table) -> tuple[Integers, Weights, Weights]:
    """The distinct legal cards, their ratings and their chances."""
    rest, shared = distinct(table, legal_cards(table)), policy.hand_features(table)
    cards, ratings = np.empty(count(rest), np.int64), np.empty(count(rest))
    for index in range(len(cards)):
        cards[index] = lowest(rest)
        rest &= rest - 1
        ratings[index] = policy.rate(network, table, shared, cards[index])
    odds = np.exp(ratings - ratings.max())
    return cards, ratings, odds / odds.sum()


@compiled
def nudge(
    network: Network, gradient: Network, role: int, features: Features, slope: np.float32
) -> None:
    """Adds the direction that raises one card's rating, times `slope`."""
    units = np.zeros(WIDTH, np.float32)
    # The masks show the compiler that no index is negative.
    for feature in range(len(features)):
        for unit in range(WIDTH):
            units[unit] += network.rows[role & 31, feature, features[feature] & 255, unit]
    for unit in range(WIDTH):
        gradient.output[role & 31, unit] += slope * max(units[unit], np.float32(0))
        units[unit] = slope * network.output[role & 31, unit] * np.float32(units[unit] > 0)
    for feature in range(len(features)):
        for unit in range(WIDTH):
            gradient.rows[role & 31, feature, features[feature] & 255, unit] += units[unit]


@compiled
def _add_gradient(
    network: Network, gradient: Network, table: Table, card: int, slope: float
) -> None:
    features = policy.hand_features(table) + policy.card_features(table, card)
    nudge(network, gradient, policy.role_of(table, card), features, np.float32(slope))


@compiled
def imitate(network: Network, gradient: Network, table: Table, hands: Integers) -> None:
    """Each row is a played hand: the four hands dealt, declarer, bid, trump and the 52 cards."""
    table.ordinary = EVERYONE
    for hand in hands:
        start(table, hand[:4], hand[4], hand[5], hand[6])
        for played in hand[7:]:
            cards, _, chances = _choices(network, table)
            chosen = highest(distinct(table, legal_cards(table)) & ((2 << played) - 1))
            for index, card in enumerate(cards):
                _add_gradient(network, gradient, table, card, (card == chosen) - chances[index])
            play(table, played)


@compiled
def _learn_from_choice(network: Network, gradient: Network, tables: NDArray[np.void]) -> int:
    """Plays every card out, favours those that scored better, and draws one by its chance."""
    table, trial = tables[0], tables[1]
    cards, ratings, chances = _choices(network, table)
    if len(cards) == 1:
        return cards[0]
    gains = -ENTROPY * ratings
    for index, card in enumerate(cards):
        tables[1] = table
        play(trial, card)
        policy.play_out(network, trial)
        gains[index] += margin(trial, table.turn)
    mean = (chances * gains).sum()
    for index, card in enumerate(cards):
        _add_gradient(network, gradient, table, card, chances[index] * (gains[index] - mean))
    drawn = int(np.searchsorted(np.cumsum(chances), np.random.random()))
    return cards[min(drawn, len(cards) - 1)]


@compiled
def practise(
    network: Network, gradient: Network, worths: Worths, hands: int, sparring: bool, seed: int
) -> None:
    """Against itself or, when `sparring`, with ordinary players in half of the other seats."""
    np.random.seed(seed)
    tables = np.zeros(2, TABLE)
    table = tables[0]
    for hand in range(hands):
        deal_and_bid(table, worths)
        policy.seat_players(table, np.random.randint(16) & ~(1 << (hand & 3)) if sparring else 0)
        while table.live:
            if table.ordinary >> table.turn & 1:
                play(table, policy.best_card(network, table))
            else:
                play(table, _learn_from_choice(network, gradient, tables))


@compiled
def declare(network: Network, worths: Worths, hands: int, seed: int) -> Integers:
    """Rows of a declarer's hand, its trump, and the tricks that it took among masters."""
    np.random.seed(seed)
    tables, rows = np.zeros(1, TABLE), np.empty((hands, 3), np.int64)
    for row in rows:
        table = tables[0]
        deal_and_bid(table, worths)
        # Weak hands and second-best trumps need a worth too.
        if np.random.random() < 0.3:
            seat = np.random.randint(4)
            trump = best_trump(worths, table.held[seat])[0]
            begin(
                table, seat, FORCED_BID, trump if np.random.random() < 0.7 else np.random.randint(4)
            )
        row[0], row[1] = table.held[table.declarer], table.trump
        policy.play_out(network, table)
        row[2] = table.won[table.declarer]
    return rows
