"""The network that plays the play-outs: İhaleli Batak's, with more features and a game's weights.

A card's role also tells the seat's stance: declaring or defending, and in Koz Maça taking or
ducking. Every feature is of what the seat on turn may know.
"""

import numpy as np

from games.bots.batak.relatives.position import ESLI, KOZ_MACA
from games.bots.batak.relatives.search.table import is_declaring, play, seat_after, taken
from games.bots.batak.search.compiler import compiled, count, highest, lowest
from games.bots.batak.search.policy import (
    KINDS,
    VALUES,
    WHIMS,
    Features,
    Network,
    kind_of,
    top_cards_held,
)
from games.bots.batak.search.rating import rating
from games.bots.batak.search.table import (
    Table,
    cards_above,
    distinct,
    legal_cards,
    suit_cards,
    takes_lead,
)

ROLES, FEATURES, WIDTH = 4 * KINDS, 14, 32
NETWORK = np.dtype(
    [
        ("rows", np.float32, (ROLES, FEATURES, VALUES, WIDTH)),
        ("output", np.float32, (ROLES, WIDTH)),
    ]
)
# What a seat is after. Below these, 0 to 2 are one, two and more tricks still needed.
CONTENT, ON_THE_BRINK, NIL_SO_FAR = 3, 4, 5

# The cards of the other hand that the seat sees, and those that its opponents may hold.
Sight = tuple[int, int]


@compiled
def _aim(table: Table, seat: int) -> int:
    short = table.needs[seat] - taken(table, seat)
    if short > 0:
        return min(short, 3) - 1
    if table.needs[seat] == 0:
        return CONTENT if short else NIL_SO_FAR
    return ON_THE_BRINK if table.over + short == 1 else CONTENT


@compiled
def describe_hand(table: Table) -> tuple[Features, Sight, int]:
    """What the cards of the seat on turn share: features, sight and the first of their roles."""
    seat, trumps = table.turn, suit_cards(table.trump)
    held, stance = table.held[seat], int(is_declaring(table, seat))
    other = table.held[seat ^ 2 if stance else table.open & 3] if table.game == ESLI else 0
    out = table.live & ~held & ~((other | table.buried) * stance)
    trump_holders = aims = masters = voids = singletons = 0
    for step in range(1, table.seats):
        at = seat_after(table, seat, step)
        aims = 6 * aims + _aim(table, at)
        trump_holders = 2 * trump_holders + (_may_hold(table, at, other, out) & trumps != 0)
    for suit in range(4):
        plain = suit_cards(suit) & ~trumps
        masters += count((held & plain) >> (highest(out & plain) + 1))
        voids += held & plain == 0
        singletons += count(held & plain) == 1
    own_trumps = count(held & trumps)
    if table.game == KOZ_MACA:
        short = table.needs[seat] - table.won[seat]
        room = int(table.needs[seat] == 0) or table.over
        stance = int(short <= 0 < room + short)
        goal = min(short, 6) if short > 0 else stance * (6 + room + short + 3 * (room == 1))
        winners = masters + count((held & trumps) >> (highest(out & trumps) + 1))
        extra = min(max(2 * (winners - short) + own_trumps + 10, 0), 24) * 4 + table.over
    else:
        goal = min(max(table.bid - taken(table, table.declarer), 0), 13)
        extra = top_cards_held(other, table.live & trumps, 4) * 7 + min(count(other & trumps), 6)
        extra = 2 * extra + (_aim(table, seat) == CONTENT)
    top_trumps = top_cards_held(held, (held | out) & trumps, 4)
    features = (
        min(own_trumps, 10) * 14 + count(out & trumps),
        (top_trumps * 8 + trump_holders) * 2 + table.trump_played,
        goal * 17 + count(held),
        aims,
        (min(masters, 7) * 5 + voids) * 4 + singletons,
        extra,
    )
    return features, (other, out), KINDS * (stance + 2 * (table.ordinary >> seat & 1))


@compiled
def _may_hold(table: Table, seat: int, other: int, out: int) -> int:
    seen = table.held[seat] & other
    return seen if seen else table.possible[seat] & out & ~other


@compiled
def describe_card(table: Table, sight: Sight, card: int) -> Features:
    (other, out), seat, suit, higher = sight, table.turn, suit_cards(card >> 4), cards_above(card)
    held, trumps = table.held[seat] & suit, suit_cards(table.trump)
    led = suit_cards(table.led) if table.place else suit
    threats = 0
    for step in range(1, table.seats - table.place):
        possible = _may_hold(table, seat_after(table, seat, step), other, out)
        may_beat = possible & higher != 0
        if possible & led:
            threats = 6 * threats + 1 + may_beat
        else:
            threats = (
                6 * threats + 3 + (may_beat if suit == trumps else 2 * (possible & trumps != 0))
            )
    equals = count(held & higher & ((out & higher & -(out & higher)) - 1))
    declarer = (
        0 if table.game == KOZ_MACA else seat_after(table, table.declarer, table.seats - seat)
    )
    winner = seat_after(table, table.winner, table.seats - seat)
    if table.game == ESLI:
        beside = top_cards_held(other, table.live & suit, 4) * 5 + min(count(other & suit), 4)
        beside = 3 * beside + min(count(other & higher), 2)
    else:
        beside = _aim(table, table.winner) * 2 + takes_lead(table, card)
        beside = 7 * beside + (min(count(out & cards_above(table.best)), 5) if table.place else 6)
    others_top = min(count(out & led & ~other & (-1 << highest(other & led | 1))), 3)
    return (
        count(out & higher) * 13 + count(out & suit & ~higher),
        (min(count(held & higher), 4) * 6 + min(count(held & ~higher), 5)) * 4 + min(equals, 3),
        threats,
        ((table.place * 4 + declarer) * 4 + winner) * 2 + takes_lead(table, card),
        top_cards_held(held, held | out & suit, 5) * 8 + min(count(held), 7),
        196 + min(count(out & led), 8) * 6 + min(count(held), 5)
        if suit == trumps and suit != led
        else count(held) * 14 + count(out & suit),
        beside,
        ((card & 15) * 4 + min(count(other & led), 3)) * 4 + others_top,
    )


@compiled
def rate_cards(network: Network, table: Table, cards: int) -> None:
    """Writes the rating of each of `cards` into the table."""
    shared, sight, roles = describe_hand(table)
    while cards:
        card = lowest(cards)
        role, features = roles + kind_of(table, card), shared + describe_card(table, sight, card)
        table.ratings[card] = rating(network, role, features)
        cards &= cards - 1


@compiled
def best_card(network: Network, table: Table) -> int:
    cards = distinct(table, legal_cards(table))
    best, best_rating = lowest(cards), np.float32(-1e9)
    if cards & (cards - 1):
        rate_cards(network, table, cards)
        whimsical = table.ordinary >> table.turn & 1
        # Options that lead to the same choice meet the same whim, so they compare fairly.
        whims = table.mood + 64 * count(table.held[table.turn])
        while cards:
            card = lowest(cards)
            rated = table.ratings[card] + whimsical * WHIMS[(whims + card) & 4095]
            if rated > best_rating:
                best, best_rating = card, rated
            cards &= cards - 1
    return best


@compiled
def play_out(network: Network, table: Table, card: int) -> None:
    """To the end of the hand, beginning with `card` unless that is NONE."""
    while table.held[table.turn]:
        play(table, card if card >= 0 else best_card(network, table))
        card = -1
