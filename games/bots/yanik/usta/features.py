"""What the network is told about a position. Changing any of it calls for new weights."""

from games.bots.yanik.usta.bits import (
    ALL,
    TWOS,
    WILD,
    compiled,
    completions,
    count,
    less,
    neighbours,
    ranks,
    value,
)
from games.bots.yanik.usta.lays import held, held_value
from games.bots.yanik.usta.records import CLOSED, PAIRS, Array, Record
from games.bots.yanik.usta.shape import Shape, live, shape_of
from games.rules.yanik.values import FOUL_COST, LIMIT

ABOUT_TO_DRAW = 0
SCENE_FEATURES = 69
_TENS, _LOW = 0x1F00 * TWOS, 0x000F * TWOS


@compiled
def describe_scene(scene: Record, out: Array) -> None:
    """The features that no choice in this turn changes."""
    later, mine = scene.later_hands, _standing(scene, 0)
    ahead = min(_standing(scene, 1), _standing(scene, 2), _standing(scene, 3)) - mine
    sides = _standing(scene, 1) + _standing(scene, 3) - _standing(scene, 2) - mine
    out[0], out[1], out[2] = later == 0, later == 1, later == 2
    out[3], out[4], out[5] = scene.partners, scene.with_fouls, scene.stock
    out[6], out[7], out[8] = max(12 - scene.stock, 0), max(scene.stock - 48, 0), scene.live_jokers
    out[9], out[10], out[11] = mine, min(LIMIT - scene.totals[0], 25), _clip(ahead, 60)
    out[12], out[13] = _clip(ahead, 12), _clip(sides, 60) * scene.partners
    out[14], out[15] = _clip(ahead, 25) * (later == 0), scene.takes[0]
    lead_on_finishing, safe_seats, near_out = 99, 0, 0
    for seat in range(1, 4):
        at, cards, opened = 8 + 8 * seat, scene.counts[seat], scene.opened[seat]
        out[at], out[at + 1], out[at + 2] = opened != CLOSED, opened == PAIRS, min(cards, 5)
        out[at + 3], out[at + 4] = cards == 1, scene.takes[seat] * (opened == CLOSED)
        out[at + 5] = _clip(_standing(scene, seat) - mine, 50)
        out[at + 6], out[at + 7] = min(LIMIT - scene.totals[seat], 45), scene.seen_jokers[seat]
        likely = _standing(scene, seat) + (7 * cards if opened else 65)
        lead_on_finishing = min(lead_on_finishing, likely - mine)
        safe_seats += likely <= LIMIT
        near_out += opened != CLOSED and cards <= 3
    out[40], out[41], out[42] = _clip(lead_on_finishing, 20), safe_seats, near_out
    out[43], out[44] = scene.hands_seen, _clip(sides, 20) * scene.partners * (later == 0)
    _describe_others(scene, out[45:])


@compiled
def _describe_others(scene: Record, out: Array) -> None:
    """What their takes, their discards and their earlier hands say of them."""
    scene.wanted = scene.unwanted = 0
    for seat in range(1, 4):
        at, known = 8 * seat - 8, scene.seen[seat]
        scene.wanted |= neighbours(known)
        scene.unwanted |= scene.thrown[seat]
        # Near 0 until there is evidence. Those who open as soon as they can are caught most.
        out[at] = (10 * scene.caught[seat] - 3 * scene.hands_seen) / (scene.hands_seen + 3)
        out[at + 1], out[at + 2] = count(known), value(known)
        out[at + 3] = count(known & completions(known))
        out[at + 4] = count(known & neighbours(known))
        out[at + 5] = _clip(_standing(scene, seat) - _standing(scene, 0), 10)
        out[at + 6], out[at + 7] = (
            min(LIMIT - scene.totals[seat], 15),
            count(scene.thrown[seat] & _LOW),
        )


@compiled
def describe_hand(
    scene: Record, lay: Record, thrown: int, triples: Array, packings: Array, features: Array
) -> None:
    """The features of the hand that is kept after throwing `thrown`, or `ABOUT_TO_DRAW`."""
    out = features[SCENE_FEATURES:]
    out.fill(0)
    size, closed = held(lay), lay.opened == CLOSED
    penalty = held_value(lay) * (2 if lay.opened == PAIRS else 1)
    reached = _standing(scene, 0) + penalty
    best_other = min(_standing(scene, 1), _standing(scene, 2), _standing(scene, 3))
    out[min(size, 5)] = 1
    out[6], out[7], out[8] = closed, lay.opened == PAIRS, thrown == ABOUT_TO_DRAW
    if size == 0:
        out[9] = thrown == WILD
        return
    out[10], out[11], out[12] = penalty, _clip(reached - LIMIT, 20), reached > LIMIT
    out[13], out[14], out[15] = _clip(reached - best_other, 30), lay.jokers, lay.melds

    shape = shape_of(scene, lay, triples, packings)
    table = lay.up | lay.down | lay.side
    # Shares of the unseen cards, so that an out counts for more as the stock runs down.
    share = 100 / (live(scene, ALL) + scene.live_jokers + 1)
    finishers = live(scene, shape.finishers) * share
    openers = live(scene, shape.openers) * share
    out[16 + min(shape.loose, 7)] = 1
    out[24], out[25], out[26] = shape.loose, shape.melds, shape.spare
    out[27], out[28] = shape.free_jokers, value(shape.loose_one) + value(shape.loose_two)
    out[29], out[30] = count(shape.loose_two), live(scene, shape.fits) * share
    out[31], out[32] = live(scene, shape.gain_one) * share, live(scene, shape.gain_two) * share
    out[33], out[34] = live(scene, shape.gain_three) * share, min(finishers, 30)
    out[35], out[36] = finishers**0.5, live(scene, shape.finishers & ~table) ** 0.5
    out[37] = live(scene, shape.gain_two & ~table)
    out[38] = live(scene, shape.gain_two & ~table & _TENS)
    out[39] = live(scene, shape.gain_two & neighbours(scene.thrown[3]))
    out[40], out[41] = live(scene, table) * share, live(scene, lay.swaps)
    for seat in range(1, 4):
        out[72] += reached <= _standing(scene, seat)
        if scene.opened[seat] != CLOSED:
            out[73 if scene.counts[seat] == 1 else 74] += live(scene, table | lay.swaps) * share
    out[75], out[76] = _clip(reached - best_other, 6), min(penalty, 20)
    out[42], out[43] = count(lay.one & lay.swaps), count(lay.one & table)
    if closed:
        out[44], out[45] = min(openers, 25), shape.openers == ALL
        out[46] = _clip(shape.kept - LIMIT + scene.totals[0], 30)
        out[47], out[48] = shape.melds == 0, shape.melds >= 2
        pairs = count(lay.two) + lay.jokers
        out[49], out[50], out[51] = pairs == 2, pairs == 3, pairs >= 4
        out[52] = live(scene, lay.one & ~lay.two) * (pairs >= 3)
    _describe_loose(scene, shape.loose_one, shape.loose_two, shape.fits, out[53:])
    _describe_odds(scene, shape, table, share, out[77:])
    _describe_stakes(scene, penalty, out[90:])
    if thrown != ABOUT_TO_DRAW:
        _describe_throw(scene, lay, thrown, out[63:])
        _describe_danger(scene, lay, thrown, out[95:])


@compiled
def _describe_odds(scene: Record, shape: Shape, table: int, share: float, out: Array) -> None:
    """Which outs the others probably hold, and what the table's melds offer them."""
    outs, finishers = shape.gain_two, shape.finishers
    out[0], out[1] = live(scene, outs & scene.wanted), live(scene, outs & scene.unwanted)
    out[2] = min(live(scene, finishers & scene.wanted), 8)
    out[3] = min(live(scene, finishers & scene.unwanted), 8)
    out[4] = live(scene, outs & neighbours(scene.seen[3]))
    out[5] = min(live(scene, finishers & ~table & _TENS), 8)
    out[6], out[7] = count(table & (scene.seen[1] | scene.seen[3])), count(table & scene.seen[2])
    offered = live(scene, table) * share
    out[8] = offered * scene.partners * (scene.opened[2] != CLOSED)
    for seat in range(1, 4):
        out[9] += offered * scene.takes[seat] * (scene.opened[seat] == CLOSED)
    out[10], out[11] = min(shape.kept, 60), scene.live_jokers * (shape.loose <= 3)
    out[12] = count(shape.loose_one & neighbours(shape.loose_one))


@compiled
def _describe_stakes(scene: Record, penalty: int, out: Array) -> None:
    """Where the seat would stand if it were caught with this hand."""
    reached, worst = _standing(scene, 0) + penalty, -LIMIT
    for seat in range(1, 4):
        out[seat - 1] = _clip(reached - _standing(scene, seat), 20)
        worst = max(worst, reached - _standing(scene, seat))
    sides = _standing(scene, 1) + _standing(scene, 3) - _standing(scene, 2) - reached
    out[3], out[4] = _clip(sides, 40) * scene.partners, _clip(worst, 15) * (scene.later_hands == 0)


@compiled
def _describe_danger(scene: Record, lay: Record, card: int, out: Array) -> None:
    """The discard against what the next seat is known to hold, or known not to."""
    if card == WILD or scene.counts[1] < 3:
        return
    known, possible = scene.seen[1], ~(scene.thrown[1] | scene.passed)
    ways = _ways_to_meld(scene, card, possible)
    out[0], out[1] = count(card & completions(known)), count(card & known)
    out[2], out[3] = ways, ways * scene.takes[1]
    out[4], out[5] = count((card << 1 | card >> 1) & known), count(card & lay.one)
    out[6] = ways * (scene.counts[1] <= 4)


@compiled
def _describe_loose(scene: Record, one: int, two: int, fits: int, out: Array) -> None:
    """The best three disjoint near-melds, and the prospects of the cards outside them."""
    out[0] = live(scene, neighbours(one))
    out[1] = live(scene, fits & (one << 1 | one >> 1 | one << 2 | one >> 2))
    for place in range(3):
        most, best, firsts = 0, 0, one
        while firsts:
            first = firsts & -firsts
            firsts ^= first
            seconds = firsts & neighbours(first)
            while seconds:
                second = seconds & -seconds
                seconds ^= second
                outs = live(scene, completions(first | second))
                if outs > most:
                    most, best = outs, first | second
        if not most:
            break
        out[2 + place] = most
        out[5] += 1
        one, two = less(one, two, best)
    out[6], out[9] = count(one) + count(two), value(one) + value(two)
    while one:
        card = one & -one
        one ^= card
        ways = _ways_to_meld(scene, card, ALL)
        out[7] += ways
        out[8] = max(out[8], ways)


@compiled
def _describe_throw(scene: Record, lay: Record, card: int, out: Array) -> None:
    """How likely the discard is to help the next seat."""
    if card == WILD or card & lay.swaps:
        out[0] = 1
    if card == WILD or card & (lay.up | lay.down | lay.side):
        out[1] = 1
    if card == WILD or scene.counts[1] < 3:
        return
    near, unwanted = neighbours(card), scene.thrown[1] | scene.passed
    out[2], out[3] = _ways_to_meld(scene, card, ALL), value(card)
    out[4], out[5] = count(near & scene.seen[1]), count(card & unwanted)
    out[6] = count(ranks(card) * TWOS & scene.thrown[1])
    out[7] = count((card << 1 | card >> 1) & scene.thrown[1])
    out[8] = count(near & scene.passed)


@compiled
def _ways_to_meld(scene: Record, card: int, among: int) -> int:
    """How many pairs of live cards make a meld with this one."""
    below, above = live(scene, card >> 1 & among), live(scene, card << 1 & among)
    runs = below * (above + live(scene, card >> 2 & among)) + above * live(scene, card << 2 & among)
    alike = ranks(card) * TWOS & ~card & among
    copies = live(scene, alike)
    return runs + copies * (copies - 1) // 2 - count(alike & scene.live_two)


@compiled
def _standing(scene: Record, seat: int) -> int:
    return scene.totals[seat] + FOUL_COST * scene.fouls[seat]


@compiled
def _clip(number: int, bound: int) -> int:
    return max(-bound, min(number, bound))
