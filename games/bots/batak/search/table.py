"""The rules of play on bitboards: a card is bit 16 * suit + rank, a set of cards one integer."""

from typing import Any

import numpy as np

from games.bots.batak.search.compiler import compiled, count

SUIT = 0x1FFF
ALL_CARDS = 0x1FFF_1FFF_1FFF_1FFF

# One element of an array of TABLE. Compiled code gets it as a pointer, with no reference counts.
Table = Any
TABLE = np.dtype(
    [
        ("held", np.int64, 4),
        ("possible", np.int64, 4),  # the cards that each seat's own play has not ruled out
        ("won", np.int64, 4),
        ("live", np.int64),  # the cards not yet played
        ("turn", np.int64),
        ("place", np.int64),  # how many cards lie in the trick
        ("led", np.int64),
        ("best", np.int64),  # the card that is winning the trick
        ("winner", np.int64),
        ("trump", np.int64),
        ("trump_played", np.int64),
        ("declarer", np.int64),
        ("bid", np.int64),
        ("ordinary", np.int64),  # a bit for each seat that is played as an ordinary player would
        ("mood", np.int64),  # picks the whims of those seats
    ],
    align=True,
)


def blank_table() -> Table:
    """Made in Python: compiled code would free the array while its element is still in use."""
    return np.zeros(1, TABLE)[0]


@compiled
def suit_cards(suit: int) -> int:
    return SUIT << (16 * suit)


@compiled
def cards_above(card: int) -> int:
    return suit_cards(card >> 4) & (-2 << card)


@compiled
def begin(table: Table, declarer: int, bid: int, trump: int) -> None:
    """Sets the table for the first lead, leaving `held` as it is."""
    for seat in range(4):
        table.possible[seat] = ALL_CARDS
        table.won[seat] = 0
    table.live = ALL_CARDS
    table.turn = table.declarer = table.winner = declarer
    table.place = table.led = table.best = table.trump_played = 0
    table.bid = bid
    table.trump = trump


@compiled
def duties(table: Table) -> tuple[int, int, int, int]:
    """Sets of cards in order: the seat on turn must play from the first in which it holds any."""
    trumps = suit_cards(table.trump)
    if table.place == 0:
        return 0, 0, 0, ALL_CARDS if table.trump_played else ALL_CARDS & ~trumps
    led, higher = suit_cards(table.led), cards_above(table.best)
    return led & higher, led, trumps & higher, trumps


@compiled
def legal_cards(table: Table) -> int:
    held = table.held[table.turn]
    raising, following, overtrumping, other = duties(table)
    return held & raising or held & following or held & overtrumping or held & other or held


@compiled
def distinct(table: Table, cards: int) -> int:
    """The lowest of each run of `cards` that no other seat's card divides."""
    passable = ALL_CARDS & ~(table.live & ~table.held[table.turn])
    # The sum carries from a run's lowest card through all the rest of it.
    return cards & ~((passable + cards) ^ passable ^ cards)


@compiled
def takes_lead(table: Table, card: int) -> bool:
    if table.place == 0:
        return True
    return card > table.best if card >> 4 == table.best >> 4 else card >> 4 == table.trump


@compiled
def put_down(table: Table, card: int) -> None:
    """All of a play but passing the turn on."""
    seat, bit = table.turn, 1 << card
    raising, following, overtrumping, other = duties(table)
    # Every duty ahead of the one that the card fulfils is one that the seat could not meet.
    shirked = 0 if bit & raising else raising
    shirked |= 0 if bit & following else following
    shirked |= 0 if bit & (following | overtrumping) else overtrumping
    shirked |= 0 if bit & (following | other) else other
    table.possible[seat] &= ~shirked
    table.held[seat] &= ~bit
    table.live &= ~bit
    table.trump_played |= card >> 4 == table.trump
    if takes_lead(table, card):
        table.best, table.winner = card, seat
    if table.place == 0:
        table.led = card >> 4


@compiled
def play(table: Table, card: int) -> None:
    put_down(table, card)
    table.place = (table.place + 1) & 3
    table.turn = (table.turn + 1) & 3 if table.place else table.winner
    table.won[table.winner] += table.place == 0


@compiled
def tricks_left(table: Table) -> int:
    return count(table.held[table.turn])
