"""How far a hand is from finishing, and which live cards bring it nearer."""

from typing import NamedTuple

from games.bots.yanik.usta.bits import (
    ALL,
    JOKER_VALUE,
    compiled,
    completions,
    count,
    dearest,
    less,
    neighbours,
    value,
)
from games.bots.yanik.usta.lays import list_triples, openings_on
from games.bots.yanik.usta.records import CLOSED, MOST_PACKINGS, PAIRS, Array, Record
from games.rules.yanik.values import LIMIT


class Shape(NamedTuple):
    """The best packing of a hand. The masks of helpful draws are taken over all packings."""

    loose: int  # cards that are in no meld and go on none
    loose_one: int
    loose_two: int
    melds: int
    spare: int  # cards that can be laid off
    free_jokers: int
    kept: int  # the least value that an opening would keep
    fits: int  # draws that could be laid off
    gain_one: int  # draws that leave at least one loose card fewer after the discard
    gain_two: int
    gain_three: int
    finishers: int
    openers: int


@compiled
def live(scene: Record, cards: int) -> int:
    return count(cards & scene.live_one) + count(cards & scene.live_two)


@compiled
def shape_of(scene: Record, lay: Record, triples: Array, packings: Array) -> Shape:
    closed = lay.opened == CLOSED
    room = LIMIT - scene.totals[0]
    pairs_go = lay.opened == PAIRS
    for seat in range(1, 4):
        pairs_go |= scene.opened[seat] == PAIRS
    least, least_kept, best_score = 99, 999, -9999
    gain_one = gain_two = gain_three = finishers = openers = 0
    best = (0, 0, 0, 0, 0, 0)
    for index in range(_list_packings(lay, triples, packings)):
        pack = packings[index]
        one, two, up, down, side = _lay_off(pack.one, pack.two, pack.up, pack.down, pack.side)
        kept = value(one) + value(two) + (0 if pack.melds else JOKER_VALUE * pack.jokers)
        least_kept = min(least_kept, kept)
        melds_more = completions(one)
        if closed and pack.melds >= 2:
            openers |= ALL if kept <= room else 0
            openers |= up | down | side if kept - dearest(one) <= room else 0
        if closed and pack.melds and kept - 2.6 * dearest(one) <= room:
            openers |= melds_more | (neighbours(one) if pack.jokers else 0)

        table_side = lay.side | lay.swaps
        one, two, up, down, side = _lay_off(
            one, two, up | lay.up, down | lay.down, side | table_side
        )
        if pairs_go:
            one, two = one & ~two, 0
        jokers = pack.jokers
        bridged = one if pairs_go else one & (up << 1 | down >> 1)
        if jokers and bridged:
            one, two = less(one, two, bridged & -bridged)
            jokers -= 1
        loose = count(one) + count(two)
        spare = count(pack.one) + count(pack.two) + pack.jokers - loose

        # A draw that makes a meld or a pair must still leave a card to discard.
        fits = up | down | side
        by_three = by_two = 0
        if lay.opened != PAIRS and loose + spare >= 3:
            by_three = completions(one)
            by_two = completions(pack.one) & neighbours(one)
            by_two |= neighbours(one) if jokers else 0
        if pairs_go and loose + spare >= 2:
            by_two |= one
        by_two |= (up & one >> 1) | (down & one << 1) | by_three
        by_one = fits | by_two

        near = ALL if loose == 0 else by_one if loose == 1 else by_two if loose == 2 else by_three
        if loose <= 3:
            finishers |= near
        while loose < least:
            least = least - 1 if least < 99 else loose
            gain_one, gain_two, gain_three = gain_two, gain_three, 0
        if loose == least:
            gain_one, gain_two, gain_three = (
                gain_one | by_one,
                gain_two | by_two,
                gain_three | by_three,
            )
        elif loose == least + 1:
            gain_one, gain_two = gain_one | by_two, gain_two | by_three
        elif loose == least + 2:
            gain_one |= by_three
        score = 8 * pack.melds * closed - 12 * loose + 2 * live(scene, by_three) + 10 * jokers
        if score > best_score:
            best_score, best = score, (one, two, pack.melds, spare, jokers, fits)
    one, two, melds, spare, jokers, fits = best
    finishers &= openers if closed else ALL
    return Shape(
        least,
        one,
        two,
        melds,
        spare,
        jokers,
        least_kept,
        fits,
        gain_one,
        gain_two,
        gain_three,
        finishers,
        openers,
    )


@compiled
def _list_packings(lay: Record, triples: Array, packings: Array) -> int:
    """Every choice of disjoint melds of three, with one joker a meld at most."""
    melds = 0 if lay.opened == PAIRS else list_triples(lay.one, min(lay.jokers, 1), triples)
    empty = packings[0]
    empty.one, empty.two, empty.jokers = lay.one, lay.two, lay.jokers
    empty.melds = empty.up = empty.down = empty.side = empty.next = 0
    found, at = 1, 0
    while at < found:
        base = packings[at]
        for index in range(base.next, melds):
            meld = triples[index]
            if meld.naturals & ~base.one or meld.jokers > base.jokers or found == MOST_PACKINGS:
                continue
            up, down, side, _ = openings_on(meld.kind, meld.cards, meld.wild)
            pack = packings[found]
            pack.one, pack.two = less(base.one, base.two, meld.naturals)
            pack.jokers, pack.melds, pack.next = base.jokers - meld.jokers, base.melds + 1, index
            pack.up, pack.down, pack.side = base.up | up, base.down | down, base.side | side
            found += 1
        at += 1
    return found


@compiled
def _lay_off(one: int, two: int, up: int, down: int, side: int) -> tuple[int, int, int, int, int]:
    while one & (up | down | side):
        laid = one & (up | down | side)
        one, two = less(one, two, laid)
        side &= ~laid | up | down
        up = up & ~laid | (up & laid) << 1 & ALL
        down = down & ~laid | (down & laid) >> 1 & ALL
    return one, two, up, down, side
