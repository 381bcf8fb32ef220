"""Everything that a seat can lay in one turn (Y5, Y6, Y8, Y9), compiled."""

from games.bots.yanik.usta.bits import (
    ALL,
    JOKER_VALUE,
    TWOS,
    WILD,
    compiled,
    count,
    dearest,
    less,
    ranks,
    value,
)
from games.bots.yanik.usta.records import (
    CLOSED,
    LAY_HIGH,
    LAY_LOW,
    MELD,
    MOST_LAYS,
    PAIR,
    PAIRS,
    RUN,
    SERIES,
    SET,
    SWAP,
    Array,
    Record,
)
from games.rules.yanik.values import LIMIT

_RUN_STARTS = 0x07FF * TWOS
_MIXER = 0x2545_F491_4F6C_DD1D


@compiled
def held(lay: Record) -> int:
    return count(lay.one) + count(lay.two) + lay.jokers


@compiled
def held_value(lay: Record) -> int:
    return value(lay.one) + value(lay.two) + JOKER_VALUE * lay.jokers


@compiled
def gain(lay: Record, card: int) -> None:
    if card == WILD:
        lay.jokers += 1
    else:
        lay.two |= lay.one & card
        lay.one |= card


@compiled
def lose(lay: Record, card: int) -> None:
    if card == WILD:
        lay.jokers -= 1
    else:
        lay.one, lay.two = less(lay.one, lay.two, card)


@compiled
def list_triples(one: int, jokers: int, triples: Array) -> int:
    """Fills in every meld of three; longer melds are these with lay-offs."""
    found = 0
    for pattern in range(1, 8):
        wild = 3 - count(pattern)
        starts = _RUN_STARTS if wild <= jokers else 0
        for at in range(3):
            if pattern >> at & 1:
                starts &= one >> at
        while starts:
            start = starts & -starts
            starts ^= start
            run = triples[found]
            run.kind, run.cards, run.wild = RUN, 7 * start, (7 ^ pattern) * start
            run.naturals, run.jokers = pattern * start, wild
            found += 1
    for rank in range(13):
        alike = one & TWOS << rank
        chosen = alike if count(alike) + jokers >= 3 else 0
        while chosen:
            wild = 3 - count(chosen)
            if 0 <= wild <= jokers:
                meld = triples[found]
                meld.kind, meld.cards, meld.wild = SET, chosen, wild
                meld.naturals, meld.jokers = chosen, wild
                found += 1
            chosen = (chosen - 1) & alike
    return found


@compiled
def openings_on(kind: int, cards: int, wild: int) -> tuple[int, int, int, int]:
    """The cards that go on a meld's high end, low end and side, and those that take its joker."""
    if kind == RUN:
        return cards << 1 & ~cards & ALL, cards >> 1 & ~cards & ALL, 0, wild
    if kind == PAIR:
        return 0, 0, 0, cards if wild else 0
    missing = ranks(cards) * TWOS & ~cards
    return 0, 0, missing if count(cards) + wild < 4 else 0, missing if wild else 0


@compiled
def list_lays(scene: Record, lays: Array, keys: Array, slots: Array, triples: Array) -> int:
    """Fills in the positions that lays[0] can reach, and returns how many there are."""
    slots.fill(0)
    table_pairs = False
    for seat in range(1, 4):
        table_pairs |= scene.opened[seat] == PAIRS
    survey(lays[0])
    lays[0].opening = CLOSED
    found, at = 1, 0
    while at < found:
        lay = lays[at]
        size = held(lay)
        way = lay.opened | lay.opening
        first = found
        if size > 3 and way != PAIRS:
            for index in range(list_triples(lay.one, lay.jokers, triples)):
                meld = triples[index]
                found = _meld(lays, at, found, meld.kind, meld.cards, meld.wild)
        may_begin = way == CLOSED and count(lay.two) + lay.jokers >= 4
        if size > 2 and (way == PAIRS or may_begin or (lay.opened != CLOSED and table_pairs)):
            found = _pairs(lays, at, found)
        for target in range(0 if lay.opened else lays[0].melds, lay.melds):
            found = _additions(lays, at, found, target)
        kept = first
        for index in range(first, found):
            _settle(lays[index], lays[0].melds, LIMIT - scene.totals[0])
            if _is_new(lays[index], kept, keys, slots):
                lays[kept] = lays[index]
                kept += 1
        found = kept
        at += 1
    return found


@compiled
def _branch(lays: Array, at: int, found: int, step: int, target: int, card: int) -> Record:
    lays[found] = lays[at]
    lay = lays[found]
    lay.parent, lay.step, lay.target, lay.card = at, step, target, card
    return lay


@compiled
def _meld(lays: Array, at: int, found: int, kind: int, cards: int, wild: int) -> int:
    if found == MOST_LAYS:
        return found
    lay = _branch(lays, at, found, MELD, lays[at].melds, cards)
    lay.kind[lay.melds], lay.cards[lay.melds], lay.wild[lay.melds] = kind, cards, wild
    lay.melds += 1
    lay.jokers -= count(wild) if kind == RUN else wild
    lose(lay, cards & ~wild if kind == RUN else cards)
    if kind == PAIR and not wild:
        lose(lay, cards)
    if not lay.opened:
        lay.opening = PAIRS if kind == PAIR else SERIES
    return found + 1


@compiled
def _pairs(lays: Array, at: int, found: int) -> int:
    lay = lays[at]
    cards = lay.one if lay.jokers else lay.two
    while cards:
        card = cards & -cards
        cards ^= card
        found = _meld(lays, at, found, PAIR, card, 0 if card & lay.two else 1)
    return _meld(lays, at, found, PAIR, cards, lay.jokers) if lay.jokers == 2 else found


@compiled
def _additions(lays: Array, at: int, found: int, target: int) -> int:
    """Lay-offs on one meld, and swaps for its jokers."""
    before = lays[at]
    kind = before.kind[target]
    up, down, side, swaps = openings_on(kind, before.cards[target], before.wild[target])
    for step, places in ((LAY_HIGH, up | side), (LAY_LOW, down), (SWAP, swaps)):
        cards = places & before.one
        if step == SWAP:
            cards = cards if before.opened else 0
        elif held(before) == 1:
            cards = 0
        elif places and before.jokers:
            cards |= WILD
        while cards and found < MOST_LAYS:
            card = cards & -cards
            cards ^= card
            lay = _branch(lays, at, found, step, target, card)
            found += 1
            lose(lay, card)
            if card != WILD:
                lay.cards[target] |= card
            elif kind == RUN:
                lay.cards[target] |= places
                lay.wild[target] |= places
            else:
                lay.wild[target] += 1
            if step == SWAP:
                lay.jokers += 1
                lay.wild[target] -= card if kind == RUN else 1
    return found


@compiled
def _settle(lay: Record, earlier_melds: int, room: int) -> None:
    """Marks an opening once it is valid."""
    survey(lay)
    # SERIES and PAIRS are also the factors on the limit, and half the melds needed.
    if lay.opening and lay.melds - earlier_melds >= 2 * lay.opening:
        kept = held_value(lay) - (JOKER_VALUE if lay.jokers else dearest(lay.one))
        if kept * lay.opening <= room:
            lay.opened, lay.opening, lay.limited = lay.opening, CLOSED, 1


@compiled
def survey(lay: Record) -> None:
    """Notes the cards that the table's melds would take."""
    lay.up = lay.down = lay.side = lay.swaps = 0
    for index in range(lay.melds):
        up, down, side, swaps = openings_on(lay.kind[index], lay.cards[index], lay.wild[index])
        lay.up |= up
        lay.down |= down
        lay.side |= side
        lay.swaps |= swaps


@compiled
def _is_new(lay: Record, index: int, keys: Array, slots: Array) -> bool:
    """Two tables count as one if they differ in nothing that this hand could use."""
    reach = lay.one | lay.one << 1 | lay.one >> 1 if lay.jokers else lay.one
    status = lay.jokers + 4 * lay.opened + 16 * lay.opening + (64 * lay.melds if lay.opening else 0)
    key = 0
    for part in (lay.one, lay.two, status, lay.up & reach, lay.down & reach, lay.side & lay.one):
        key = (key ^ key >> 29 ^ part) * _MIXER
    key = (key ^ key >> 29 ^ lay.swaps & lay.one) * _MIXER
    slot = key >> 40 & (2 * MOST_LAYS - 1)
    while slots[slot]:
        if keys[slots[slot]] == key:
            return False
        slot = (slot + 1) & (2 * MOST_LAYS - 1)
    slots[slot], keys[index] = index, key
    return True
